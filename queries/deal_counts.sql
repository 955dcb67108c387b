-- How many hands, flops, runouts and boards are there?
FROM (VALUES
    ('Hold''em combos', ncr(52, 2)),
    ('Hold''em combos, dealt in order', npr(52, 2)),
    ('Omaha combos', ncr(52, 4)),
    ('five-card hands', ncr(52, 5)),
    ('flops', ncr(52, 3)),
    ('distinct flops', (SELECT count(*) FROM flops)),
    ('flops, given a Hold''em hand', ncr(50, 3)),
    ('flops, given an Omaha hand', ncr(48, 3)),
    ('Hold''em turn and river, in order', npr(47, 2)),
    ('Hold''em runouts', ncr(47, 2)),
    ('boards, given a Hold''em hand', ncr(50, 5)),
    ('boards, given an Omaha hand', ncr(48, 5)),
    ('Hold''em five-card choices', ncr(7, 5)),
    ('Omaha five-card choices', ncr(4, 2) * ncr(5, 3))
) AS counts(what, count);
