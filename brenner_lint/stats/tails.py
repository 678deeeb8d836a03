"""The chance of a statistic at least as large as one that was seen."""

import mpmath

from brenner_lint.stats.model import Distribution

# Past this many degrees of freedom the series converge slowly, and more change little.
_MOST_FREEDOM = 20_000


def _of_f(value: float, above: float, below: float) -> float:
    if below > _MOST_FREEDOM:
        return _of_chi_squared(value * above, above)
    point = mpmath.mpf(below) / (below + above * mpmath.mpf(value))
    return float(mpmath.betainc(below / 2, above / 2, 0, point, regularized=True))


def _of_chi_squared(value: float, freedom: float) -> float:
    return float(mpmath.gammainc(freedom / 2, value / 2, regularized=True))


def two_tailed(distribution: Distribution, freedom: tuple[float, ...], size: float) -> float | None:
    """`size` is the statistic without its sign. None where it cannot be worked out."""
    first = freedom[0]
    if size <= 0:
        return 1
    try:
        match distribution:
            case Distribution.T:
                return _of_f(size**2, 1, first)
            case Distribution.R:
                return _of_f(first * size**2 / (1 - size**2), 1, first) if size < 1 else 0
            case Distribution.F:
                return _of_f(size, *freedom) if first <= _MOST_FREEDOM else None
            case Distribution.CHI_SQUARED:
                return _of_chi_squared(size, first) if first <= _MOST_FREEDOM else None
    except (mpmath.libmp.NoConvergence, ValueError):
        return None
