-- Exact counts. A count too large for its type is an error, never a rounded number.
--
-- `list_transform([x], lambda name: ...)[1]` gives x a name, so that it is worked out once.

-- After step i the total is C(n, i). Dividing first keeps each step within the result's size.
CREATE MACRO _choose(_pt_n, _pt_r) AS list_reduce(
    [1::HUGEINT] || range(1, least(_pt_r, _pt_n - _pt_r) + 1)::HUGEINT[],
    lambda _pt_total, _pt_i:
        _pt_total // gcd(_pt_total, _pt_i) * ((_pt_n - _pt_i + 1) // (_pt_i // gcd(_pt_total, _pt_i)))
);

-- ln(n * (n - 1) * ...), with r factors.
CREATE MACRO _ln_falling(_pt_n, _pt_r) AS
    coalesce(list_sum(list_transform(range(_pt_r), lambda _pt_j: ln(_pt_n - _pt_j))), 0);

-- lgamma loses digits on a large n, so short products are summed.
CREATE MACRO _ln_choose(_pt_n, _pt_r) AS CASE
    WHEN _pt_r <= 64 THEN _ln_falling(_pt_n, _pt_r)
    ELSE lgamma(_pt_n + 1) - lgamma(_pt_n - _pt_r + 1)
END - lgamma(_pt_r + 1);

CREATE MACRO _too_large(_pt_name, _pt_n, _pt_r) AS error(concat(
    _pt_name, '(', _pt_n, ', ', _pt_r, ') is too large to count exactly. The limit is 1.7e38.'
));

-- Ways to choose r of n, in any order. 0 when r > n.
CREATE MACRO ncr(n, r) AS list_transform([[_whole('n', n), _whole('r', r)]], lambda _pt_a: CASE
    WHEN _pt_a[1] + _pt_a[2] IS NULL THEN NULL
    WHEN _pt_a[2] > _pt_a[1] THEN 0
    WHEN least(_pt_a[2], _pt_a[1] - _pt_a[2]) > 65
        OR _ln_choose(_pt_a[1], least(_pt_a[2], _pt_a[1] - _pt_a[2])) > ln(1.7e38)
        THEN _too_large('ncr', _pt_a[1], _pt_a[2])
    ELSE _choose(_pt_a[1], _pt_a[2])
END)[1];

-- Ways to deal r of n, in order. 0 when r > n.
CREATE MACRO npr(n, r) AS list_transform([[_whole('n', n), _whole('r', r)]], lambda _pt_a: CASE
    WHEN _pt_a[1] + _pt_a[2] IS NULL THEN NULL
    WHEN _pt_a[2] > _pt_a[1] THEN 0
    WHEN _ln_falling(_pt_a[1], least(_pt_a[2], 34)) > ln(1.7e38)
        THEN _too_large('npr', _pt_a[1], _pt_a[2])
    ELSE list_reduce(
        [1::HUGEINT] || range(_pt_a[1], _pt_a[1] - _pt_a[2], -1)::HUGEINT[],
        lambda _pt_total, _pt_i: _pt_total * _pt_i
    )
END)[1];

-- n!, as a BIGNUM. Multiplying BIGNUMs gives a DOUBLE, so each product is a repeated sum.
CREATE MACRO exact_factorial(n) AS list_transform([_whole('n', n)], lambda _pt_n: CASE
    WHEN _pt_n IS NULL THEN NULL
    WHEN _pt_n > 1000 THEN _refuse('n', 'at most 1000 for a factorial', _pt_n)
    ELSE list_reduce(
        range(1, greatest(_pt_n, 1) + 1)::BIGNUM[],
        lambda _pt_total, _pt_i: list_sum(list_resize([_pt_total], _pt_i::VARCHAR::BIGINT, _pt_total))
    )
END)[1];
