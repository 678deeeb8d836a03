"""Whether a statistic contradicts itself. Each verdict says what follows from what was written."""

import math
from functools import partial
from statistics import NormalDist

from brenner_lint.stats.model import Distribution, Estimate, Figure, Kind, Test

_OUT_BY = 2.5
_TINY = 0.0001
_SIGNIFICANT, _PLAINLY_SIGNIFICANT, _PLAINLY_NOT = 0.05, 0.025, 0.1
_LEVEL = 95


def _shown(p: float) -> str:
    return f"p < {_TINY:g}" if p < _TINY else f"p = {p:#.2g}"


def _is_within(point: Figure, one: Figure, other: Figure, scale: float = 1) -> bool:
    low, high = sorted((scale * point.least, scale * point.most))
    slack = 1e-9 * abs(high)  # floats do not hold these decimals exactly
    return high + slack >= min(one.least, other.least) and low - slack <= max(one.most, other.most)


def interval_fault(estimate: Estimate) -> str | None:
    _, _, kind, point, first, second, *_ = estimate
    if kind is Kind.RATIO and min(point.value, first.value, second.value) < 0:
        return None  # its logarithm, or a heart rate
    # Many authors give a fall as a positive number, or a percentage beside a fraction.
    sizes = (1, 100, 0.01) if estimate.is_percentage else (1,)
    scales = [sign * size for sign in (1, -1) for size in sizes]
    if not any(_is_within(point, first, second, scale) for scale in scales):
        return f"{point.written} lies outside its own interval, {estimate.interval}"
    if kind is Kind.RATIO and first.least > second.most:
        return f"the interval of {point.written} runs backwards, from {estimate.interval}"
    return None


def p_fault(test: Test, *, is_corrected: bool) -> str | None:
    """A correction for multiple tests may make a p larger, but never smaller."""
    from brenner_lint.stats.tails import two_tailed

    size, margin, stated = abs(test.statistic.value), test.statistic.margin, test.p
    is_signed = test.distribution in (Distribution.T, Distribution.R)
    is_impossible = test.distribution is Distribution.R and size > 1
    if is_impossible or (test.statistic.value < 0 and not is_signed):
        return None
    tail = partial(two_tailed, test.distribution, test.freedom)
    least, most = tail(size + margin), tail(size - margin)
    if least is None or most is None or (least < _TINY and stated.figure.value <= _TINY):
        return None
    is_too_small = _OUT_BY * stated.most <= least
    is_too_large = stated.least >= _OUT_BY * most and not is_corrected
    # A one-tailed test may have come out against its prediction.
    is_far_tail = stated.least <= 1 - least / 2 and stated.most >= 1 - most / 2
    is_one_tailed = is_signed and stated.relation == "=" and is_far_tail
    if is_one_tailed or not (is_too_small or is_too_large):
        return None
    return f"{test} gives {_shown(tail(size) or 0)}, not {stated}"


def _implied_p(low: float, high: float, point: float | None = None) -> float:
    """By the normal approximation to the logarithm of a ratio."""
    logs = math.log(low), math.log(high)
    error = (logs[1] - logs[0]) / (2 * NormalDist().inv_cdf(0.5 + _LEVEL / 200))
    centre = math.log(point) if point else sum(logs) / 2
    return 2 * NormalDist().cdf(-abs(centre) / error)


def p_interval_fault(estimate: Estimate) -> str | None:
    _, _, kind, point, low, high, level, _, stated = estimate
    if kind is not Kind.RATIO or level != _LEVEL or not stated or interval_fault(estimate):
        return None
    if not (low.least > 0 and low.most < high.least and point.value > 0):
        return None
    ends = [(one, other) for one in (low.least, low.most) for other in (high.least, high.most)]
    implied = [_implied_p(*pair, centre) for pair in ends for centre in (None, point.value)]
    shown = f"implies {_shown(_implied_p(low.value, high.value, point.value))}, not {stated}"
    excludes_one = low.least > 1 or high.most < 1
    if excludes_one and max(implied) < _PLAINLY_SIGNIFICANT and stated.least >= _PLAINLY_NOT:
        return f"the interval {estimate.interval} excludes 1 and {shown}"
    is_significant = stated.relation != ">" and stated.figure.value <= _SIGNIFICANT
    if low.most < 1 < high.least and min(implied) > _PLAINLY_NOT and is_significant:
        return f"the interval {estimate.interval} includes 1 and {shown}"
    return None
