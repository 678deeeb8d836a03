"""A reported statistic, in typed values."""

from enum import Enum, auto
from typing import NamedTuple


class Figure(NamedTuple):
    """A number as it is printed. It stands for the range that rounds to it."""

    written: str
    value: float
    margin: float  # half of one in its last digit

    @property
    def least(self) -> float:
        return self.value - self.margin

    @property
    def most(self) -> float:
        return self.value + self.margin


class PValue(NamedTuple):
    relation: str  # "=", "<" or ">"
    figure: Figure
    end: int

    @property
    def least(self) -> float:
        return {"=": self.figure.least, "<": 0, ">": self.figure.value}[self.relation]

    @property
    def most(self) -> float:
        return {"=": self.figure.most, "<": self.figure.value, ">": 1}[self.relation]

    def __str__(self) -> str:
        return f"p {self.relation} {self.figure.written}"


class Distribution(Enum):
    T = "t"
    F = "F"
    CHI_SQUARED = "χ²"
    R = "r"


class Test(NamedTuple):
    start: int
    distribution: Distribution
    freedom: tuple[float, ...]
    statistic: Figure
    p: PValue

    def __str__(self) -> str:
        freedom = ", ".join(f"{degrees:g}" for degrees in self.freedom)
        return f"{self.distribution.value}({freedom}) = {self.statistic.written}"


class Kind(Enum):
    RATIO = auto()  # of odds, hazards or risks
    DIFFERENCE = auto()  # or a mean or a coefficient, which may have either sign


class Estimate(NamedTuple):
    start: int
    end: int  # of its interval
    kind: Kind
    point: Figure
    first: Figure  # the bounds, in the order in which they are written
    second: Figure
    level: float | None  # of confidence, in per cent
    is_percentage: bool
    p: PValue | None

    @property
    def interval(self) -> str:
        return f"{self.first.written} to {self.second.written}"
