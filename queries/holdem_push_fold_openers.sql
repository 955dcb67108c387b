-- At a table of equal stacks, which Hold'em hands does each seat push, once all before it fold?
-- The stack and the big blind's ante are in big blinds. A hand that is mixed has its frequency.
-- Percentages: share
WITH given AS (
        SELECT coalesce(getvariable('seats'), '9')::VARCHAR AS seats_given,
            coalesce(getvariable('stack'), '10')::VARCHAR AS stack_given,
            coalesce(getvariable('big_blind_ante'), '0')::VARCHAR AS ante_given
    ),
    chosen AS (
        SELECT CASE
                WHEN try_cast(seats_given AS DOUBLE) IN (SELECT seats FROM holdem_push_fold_seats)
                    THEN seats_given::DOUBLE
                ELSE error('seats must be from 3 to 9, not ''' || seats_given || '''.')
            END AS seats,
            CASE
                WHEN try_cast(stack_given AS DOUBLE) IN (SELECT stack FROM holdem_push_fold_seats)
                    THEN stack_given::DOUBLE
                ELSE error('stack must be 2 to 10, 12, 15 or 20, not ''' || stack_given
                    || '''. `pokertables push-fold` solves any stacks.')
            END AS stack,
            CASE
                WHEN try_cast(ante_given AS DOUBLE) IN (0, 1) THEN ante_given::DOUBLE
                ELSE error('big_blind_ante must be 0 or 1, not ''' || ante_given
                    || '''. `pokertables push-fold` solves any ante.')
            END AS big_blind_ante
        FROM given
    ),
    sizes AS (SELECT hand_id, count(*) AS combos FROM holdem_combos GROUP BY hand_id)
SELECT replace(decision, '_push', '') AS seat,
    sum(frequency * combos) / sum(combos) AS share,
    string_agg(
        CASE WHEN frequency = 1 THEN hand ELSE printf('%s:%g', hand, frequency) END,
        ',' ORDER BY gain DESC, hand_id DESC
    ) FILTER (frequency > 0) AS range
FROM chosen
JOIN holdem_push_fold_seats USING (seats, stack, big_blind_ante)
JOIN sizes USING (hand_id)
WHERE ends_with(decision, '_push')
GROUP BY seat
ORDER BY list_position(['utg', 'utg1', 'utg2', 'lj', 'hj', 'co', 'btn', 'sb'], seat);
