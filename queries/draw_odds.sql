-- How often do I draw exactly, at least or at most so many targets?
-- Percentages: exactly_probability, at_least_probability, at_most_probability
WITH draw AS (
    SELECT coalesce(getvariable('deck'), '52') AS deck, coalesce(getvariable('targets'), '4') AS targets,
        coalesce(getvariable('draws'), '5') AS draws
)
SELECT hits,
    hypergeom(deck, targets, draws, hits) AS exactly_probability,
    hypergeom_at_least(deck, targets, draws, hits) AS at_least_probability,
    hypergeom_at_most(deck, targets, draws, hits) AS at_most_probability
FROM draw, range(53) AS counts(hits)
WHERE hits <= least(targets::BIGINT, draws::BIGINT)
ORDER BY hits;
