-- Draw probabilities, odds and expected value.

-- The chance of any of the numbers of hits listed, each of which can happen. Targets and draws
-- can swap places, so they come as the fewer and the more. Up to 100 cards, counts are exact.
CREATE MACRO _chance_of_hits(_pt_deck, _pt_fewer, _pt_more, _pt_hits) AS CASE
    WHEN len(_pt_hits) = 0 THEN 0
    WHEN _pt_deck <= 100 THEN list_sum(list_transform(_pt_hits, lambda _pt_h:
        _choose(_pt_more, _pt_h) * _choose(_pt_deck - _pt_more, _pt_fewer - _pt_h)
    )) / _choose(_pt_deck, _pt_fewer)
    ELSE least(1, list_sum(list_transform(_pt_hits, lambda _pt_h: exp(
        _ln_choose(_pt_more, _pt_h) + _ln_choose(_pt_deck - _pt_more, _pt_fewer - _pt_h)
        - _ln_choose(_pt_deck, _pt_fewer)
    ))))
END;

CREATE MACRO _hits_between(_pt_deck, _pt_targets, _pt_draws, _pt_least, _pt_most) AS list_transform(
    [{
        deck: _whole('deck', _pt_deck), targets: _whole('targets', _pt_targets),
        draws: _whole('draws', _pt_draws), low: _whole('hits', _pt_least), high: _whole('hits', _pt_most)
    }],
    lambda _pt_a: CASE
        WHEN _pt_a.deck + _pt_a.targets + _pt_a.draws + _pt_a.low + _pt_a.high IS NULL THEN NULL
        WHEN _pt_a.targets > _pt_a.deck
            THEN _refuse('targets', 'at most the deck''s ' || _pt_a.deck, _pt_a.targets)
        WHEN _pt_a.draws > _pt_a.deck
            THEN _refuse('draws', 'at most the deck''s ' || _pt_a.deck, _pt_a.draws)
        WHEN _pt_a.deck > 1e7 AND least(_pt_a.targets, _pt_a.draws) > 64
            THEN _refuse('deck', 'at most 10,000,000 with over 64 targets and draws', _pt_a.deck)
        ELSE _chance_of_hits(
            _pt_a.deck, least(_pt_a.targets, _pt_a.draws), greatest(_pt_a.targets, _pt_a.draws),
            generate_series(
                greatest(_pt_a.low, _pt_a.targets + _pt_a.draws - _pt_a.deck),
                least(_pt_a.high, _pt_a.targets, _pt_a.draws)
            )
        )
    END
)[1];

-- The chance of exactly, at least or at most `hits` of the `targets`, in `draws` cards from `deck`.
CREATE MACRO hypergeom(deck, targets, draws, hits) AS _hits_between(deck, targets, draws, hits, hits);

CREATE MACRO hypergeom_at_least(deck, targets, draws, hits) AS
    _hits_between(deck, targets, draws, hits, draws);

CREATE MACRO hypergeom_at_most(deck, targets, draws, hits) AS
    _hits_between(deck, targets, draws, 0, hits);

-- Odds of 3 to 1 in favour are odds_to_probability(3, 1) = 0.75.
CREATE MACRO odds_to_probability(in_favour, against := 1) AS CASE
    WHEN _amount('odds', in_favour) + _amount('odds', against) = 0
        THEN _refuse('odds', 'above 0 on one side, such as 3:1', '0:0')
    ELSE in_favour::DOUBLE / (in_favour::DOUBLE + against::DOUBLE)
END;

CREATE MACRO _to_one(_pt_top, _pt_bottom) AS
    CASE WHEN _pt_bottom = 0 THEN 'infinity'::DOUBLE ELSE _pt_top / _pt_bottom END;

-- The x in "x to 1", in favour and against.
CREATE MACRO probability_to_odds(probability) AS
    _to_one(probability::DOUBLE, 1 - _chance('probability', probability));

CREATE MACRO odds_against(probability) AS
    _to_one(1 - probability::DOUBLE, _chance('probability', probability));

-- The chance that it happens at least once in independent tries. 1 - p would round a tiny p away,
-- so those use the first terms of the series.
CREATE MACRO at_least_once(probability, tries) AS list_transform(
    [{p: _chance('probability', probability), n: _whole('tries', tries)}],
    lambda _pt_a: CASE
        WHEN _pt_a.p * _pt_a.n < 1e-6 THEN _pt_a.p * _pt_a.n * (1 - _pt_a.p * (_pt_a.n - 1) / 2)
        WHEN _pt_a.p < 1e-6 THEN 1 - exp(-_pt_a.p * _pt_a.n * (1 + _pt_a.p / 2))
        ELSE 1 - pow(1 - _pt_a.p, _pt_a.n)
    END
)[1];

-- The average result of a bet that gains `win` with this probability, and otherwise costs `loss`.
CREATE MACRO expected_value(probability, win, loss) AS
    _chance('probability', probability) * _amount('win', win)
    - (1 - probability::DOUBLE) * _amount('loss', loss);
