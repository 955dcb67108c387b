"""What tournament chips are worth, by the independent chip model of Malmuth and Harville.

Each place goes to one of the players who are left, with a chance in proportion to their stack.
That is the order in which clocks ring, if each player has one that rings at random, at the rate of
their stack. So a prize is a sum over moments: the chance that the player's clock rings then, times
the prize that goes with the number of others that have rung.

That number's chances are the coefficients of the product of `waiting + rung * z` over the others.
The product is taken at roots of unity `z`, where leaving a player out is a division.
"""

from collections.abc import Iterator, Sequence
from math import ceil, log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Complex = NDArray[np.complex128]

MAX_TOURNAMENT_PLAYERS = 10_000
# A chance under e to the minus this is left out.
_NEGLIGIBLE = 32
# Up to this many players, all the moments are worked out at once.
_FEW = 24
# The numbers worked on at a time, so that they stay in the processor's cache.
_BATCH = 60_000


def prizes(stacks: Sequence[float], payouts: Sequence[float]) -> Floats:
    """Each player's expected prize. Those with no chips share the last places."""
    held = np.array(stacks, float)
    paid, playing = places_paid(payouts, len(held)), held > 0
    # This is right already for those who have gone out.
    found = chip_chop(stacks, payouts)
    held, paid = held[playing], paid[: playing.sum()]
    above_last = np.trim_zeros(paid - paid[-1], "b")
    # Once this stack and all larger ones have rung, only the last prize is left.
    slowest = np.sort(held)[-len(above_last)]
    if len(held) <= _FEW:
        found[playing] = TournamentField((), paid, held, slowest).prizes(held[None])[0]
        return found
    won = np.full(len(held), paid[-1])
    for moment in _moments(held, above_last, held.sum(), slowest):
        prize = _leaving_each_out(moment.terms, moment.roots, _rung(held, moment.time))
        won += moment.length * _ringing(held, moment.time) * prize
    found[playing] = won
    return found


def chip_chop(stacks: Sequence[float], payouts: Sequence[float]) -> Floats:
    """Each player with chips gets the last prize among them, and the rest goes by chips."""
    held = np.array(stacks, float)
    paid, left = places_paid(payouts, len(held)), np.count_nonzero(held)
    by_chips = paid[left - 1] + held / held.sum() * np.sum(paid[:left] - paid[left - 1])
    chop: Floats = np.where(held > 0, by_chips, paid[left:].sum() / max(1, len(held) - left))
    return chop


def places_paid(payouts: Sequence[float], players: int) -> Floats:
    """A prize for each player's place. Payouts beyond the last player are already paid."""
    return np.array([*payouts, *[0] * players][:players], float)


def prizes_after_all_ins(
    stacks: Sequence[float], others: Sequence[float], payouts: Sequence[float]
) -> Floats:
    """`[won or lost, player, opponent]`: the player's prize. Every stack is above 0."""
    held, everyone = np.array(stacks, float), np.array([*stacks, *others], float)
    paid, at_stake = places_paid(payouts, len(everyone)), np.minimum.outer(held, held)
    own = held[:, None] + np.array([at_stake, -at_stake])
    theirs, found = own[::-1].transpose(0, 2, 1), np.full(own.shape, paid[-1])
    slowest = min(everyone.min(), own[own > 0].min())
    for moment in _moments(everyone, np.trim_zeros(paid - paid[-1], "b"), everyone.sum(), slowest):
        left_out = 1 / _factors(_rung(held, moment.time), moment.roots)
        # The opponent's new clock has yet to ring, or else the player is a place lower.
        same_place, lower = (
            np.einsum("ri,rj->ij", terms[:, None] * left_out, left_out).real
            for terms in (moment.terms, moment.terms * moment.roots)
        )
        prize = lower + np.exp(-theirs * moment.time) * (same_place - lower)
        found += moment.length * _ringing(own, moment.time) * prize
    return found


class TournamentField:
    """The prizes at one table, however its chips move. The other tables are counted once."""

    def __init__(
        self,
        others: Sequence[float],
        payouts: Sequence[float] | Floats,
        seats: Floats,
        least: float,
    ) -> None:
        """`seats` has the stacks before the hand. None that is left after it is under `least`."""
        held, self._began_with = np.array([each for each in others if each], float), seats
        self._paid = places_paid(list(payouts), len(seats) + len(held))
        above_last = np.trim_zeros(self._paid - self._paid[-1], "b")
        chips, slowest = held.sum() + seats.sum(), held.min(initial=least)
        # An odd count, so that no root is -1, where a factor can be 0.
        counts = np.arange(len(seats) | 1)
        # `[moment, count]`: the prize of one who rings then, behind so many of this table.
        if len(held):
            moments = list(_moments(held, above_last, chips, slowest, spare=len(counts)))
            self._times = np.array([moment.time for moment in moments])
            behind = [m.length * (m.terms @ m.roots[:, None] ** counts).real for m in moments]
        else:
            self._times, lengths = _times(len(above_last), chips, slowest)
            behind = list(np.outer(lengths, places_paid(list(above_last), len(counts))))
        self._roots, self._terms = _spectrum(np.reshape(behind, (-1, len(counts))))

    def prizes(self, stacks: Floats) -> Floats:
        """`[outcome, seat]`. Of those who go out, the one who began with more finishes higher."""
        found = np.empty(stacks.shape)
        at_once = 1 + _BATCH // (1 + self._terms.size * stacks.shape[1])
        for start in range(0, len(stacks), at_once):
            held = stacks[start : start + at_once].T[:, :, None]
            # `[seat, outcome, moment]`
            rung = _rung(held, self._times)
            terms = _factors(rung, self._roots).prod(axis=1) * self._terms.T[:, None]
            prize = _leaving_each_out(terms, self._roots, rung)
            found[start : start + at_once] = np.vecdot(_ringing(held, self._times), prize).T
        out, began_with = stacks == 0, self._began_with
        below = (out[:, None] & (began_with < began_with[:, None])).sum(axis=2)
        sharing = (out[:, None] & (began_with == began_with[:, None])).sum(axis=2)
        from_last = np.cumsum([0, *self._paid[::-1][: len(began_with)]])
        last_places = (from_last[below + sharing] - from_last[below]) / np.maximum(sharing, 1)
        prizes: Floats = np.where(out, last_places, found + self._paid[-1])
        return prizes


class _Moment(NamedTuple):
    time: float
    # The stretch of time that it stands for.
    length: float
    # The real part of `terms @ roots**k` is the expected prize k places below the clocks that rang.
    roots: Complex
    terms: Complex


def _moments(
    stacks: Floats, paid: Floats, chips: float, slowest: float, spare: int = 1
) -> Iterator[_Moment]:
    """Until the `paid` places are taken. Each is right for k from -2 to `spare`."""
    padded = np.concatenate([paid, np.zeros(len(stacks) + spare + 2)])
    for time, length in zip(*_times(len(paid), chips, slowest), strict=True):
        rung = _rung(stacks, time)
        mean, variance = rung.sum(), np.sum(rung * (1 - rung))
        # By Bernstein's inequality, the number that have rung is this near to its mean.
        near = _NEGLIGIBLE / 3 + sqrt((_NEGLIGIBLE / 3) ** 2 + 2 * _NEGLIGIBLE * variance)
        low, high = max(0, int(mean - near) - 2), min(len(stacks), ceil(mean + near)) + spare
        if low >= len(paid):
            return
        roots, terms = _spectrum(np.roll(padded[low : low + (high - low + 1 | 1)], low))
        # The product is negligible at all but the first few dozen roots.
        kept = (variance - 1) * (1 - roots.real) < _NEGLIGIBLE
        product = _factors(rung, roots[kept]).prod(axis=1)
        yield _Moment(time, length, roots[kept], terms[kept] * product)


def _times(places: int, chips: float, slowest: float) -> tuple[Floats, Floats]:
    """The moments and their lengths, for the trapezoid rule over the logarithm of time.

    Place r is decided within about 1 / sqrt(r) of that logarithm, which sets the step. Well before
    the last paid place can be decided, the steps grow.
    """
    step, scale = 0.65 / sqrt(places + 7), (places + 1) / chips / 5
    even = np.arange(-3.6, log(1.25 * _NEGLIGIBLE / slowest / scale) + 0.5, step)
    times = scale * np.exp(even - np.exp(-even))
    return times, times * (1 + np.exp(-even)) * step


def _spectrum(by_count: Floats) -> tuple[Complex, Complex]:
    """Roots and terms, such that the real part of `terms @ roots**k` is `by_count[..., k]`."""
    size = by_count.shape[-1]
    terms = np.fft.rfft(by_count) * (2 / size)
    terms[..., 0] /= 2
    return np.exp(2j * np.pi / size * np.arange(terms.shape[-1])), terms


def _factors(rung: Floats, roots: Complex) -> Complex:
    """`[root, ...]`: waiting + rung * root, where waiting is 1 - rung."""
    factors: Complex = np.multiply.outer(roots - 1, rung.astype(complex))
    factors += 1
    return factors


def _leaving_each_out(terms: Complex, roots: Complex, rung: Floats) -> Floats:
    """The real part of `terms / _factors(rung, roots)`, summed over the roots.

    It divides real numbers, which is far quicker: 1 / f is f's conjugate over its squared size.
    """
    scales = np.multiply.outer(2 * roots.real - 2, rung * (1 - rung))
    scales += 1
    np.reciprocal(scales, out=scales)
    fixed, by_rung = (
        np.einsum("r...,r...->...", each.real.copy(), scales)
        for each in (terms, (terms.T * (roots.conj() - 1)).T)
    )
    found: Floats = fixed + rung * by_rung
    return found


def _rung(stacks: Floats, times: Floats | float) -> Floats:
    """The chance that a clock has rung."""
    return -np.expm1(-stacks * times)


def _ringing(stacks: Floats, times: Floats | float) -> Floats:
    """The chance that a clock rings, for each unit of time."""
    return stacks * np.exp(-stacks * times)
