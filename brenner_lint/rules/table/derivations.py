"""Columns of the built-in tables that follow from other columns."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brenner_lint.columns.arrays import Batch, Mask, items_of, numbers, truths
from brenner_lint.columns.scan import Check
from brenner_lint.formats.table import Table
from brenner_lint.rules.table.checks import holds_all, is_usable, kind

_RELATIVE = 1e-6
_STATES = ("sol", "solid", "aggr", "crys")
_DELTAS = {
    "delta_volume": "volume",
    "delta_gap": "homo_lumo_gap",
    "delta_dihedral": "dihedral_avg",
    "delta_dipole": "charge_dipole",
}
_NUMERIC = ("integer", "number")

Floats = NDArray[np.float64]


def _check(name: str, demand: str, inputs: Sequence[str], test: Callable[[Batch], Mask]) -> Check:
    return Check("table/derived", name, demand, [name, *inputs], test)


def _floats(batch: Batch, name: str) -> Floats:
    """With NaN for null, which then fails every comparison."""
    return np.where(batch.present(name), numbers(batch[name]), np.nan)


def _arithmetic(
    name: str, demand: str, inputs: Sequence[str], formula: Callable[..., Any]
) -> Check:
    def test(batch: Batch) -> Mask:
        actual, terms = _floats(batch, name), [_floats(batch, it) for it in inputs]
        with np.errstate(invalid="ignore", over="ignore"):
            expected = formula(*terms)
            # A difference of two close numbers is only as exact as they are.
            scale = np.max(np.abs([actual, expected, *(terms if len(terms) > 1 else ())]), axis=0)
            differs: Mask = np.abs(actual - expected) > _RELATIVE * scale
        return differs

    return _check(name, demand, inputs, test)


def _flag(
    name: str, demand: str, inputs: Sequence[str], expected: Callable[[Batch], Mask]
) -> Check:
    return _check(
        name, demand, inputs, lambda it: (truths(it[name]) != expected(it)) & it.present(name)
    )


def _mask(name: str) -> Check:
    demand = f"be true just where {name} is null"
    return _flag(f"{name}_missing", demand, [name], lambda batch: ~batch.present(name))


def _lengths(batch: Batch, name: str) -> NDArray[Any]:
    return items_of(batch[name])[1]


def _candidates(table: Table) -> Iterator[tuple[Check, Sequence[Sequence[str] | None]]]:
    """Each check, with the kinds of value that the columns it needs must hold."""
    if table.name == "private_clean":
        for name in table.names:
            yield _mask(name), [["boolean"], None]
        for name in (f"qy_{state}" for state in _STATES):
            check = _arithmetic(
                name, f"be {name}_raw / 100", [f"{name}_raw"], lambda raw: raw / 100
            )
            yield check, [_NUMERIC] * 2
    if table.name == "atb_features":
        for name, stem in _DELTAS.items():
            inputs = [f"s1_{stem}", f"s0_{stem}"]
            yield _arithmetic(name, f"be {' - '.join(inputs)}", inputs, np.subtract), [_NUMERIC] * 3
    if table.name == "molecule_table":
        yield (
            _check("n_records", "be the length of id_list", ["id_list"], _miscounts),
            [_NUMERIC, ["array"]],
        )
    if table.name == "X_full":
        needed: dict[str, list[Any]] = {
            "atb_cache_status": ["success"],
            "atb_keyfield_complete": [True],
        }
        demand = (
            'be true just where atb_cache_status is "success" and atb_keyfield_complete is true'
        )
        check = _flag("atb_available", demand, list(needed), lambda batch: holds_all(batch, needed))
        yield check, [["boolean"], None, None]
    if table.name == "atb_qc":
        demand = "be false where missing_fields lists any"
        yield (
            _check("keyfield_complete", demand, ["missing_fields"], _overclaims),
            [["boolean"], ["array"]],
        )


def _miscounts(batch: Batch) -> Mask:
    differs: Mask = numbers(batch["n_records"]) != _lengths(batch, "id_list")
    return differs & batch.present("n_records") & batch.present("id_list")


def _overclaims(batch: Batch) -> Mask:
    return truths(batch["keyfield_complete"]) & (_lengths(batch, "missing_fields") > 0)


def derived_values(table: Table) -> Iterator[Check]:
    for check, kinds in _candidates(table):
        if all(
            is_usable(table, name) and (allowed is None or kind(table, name) in allowed)
            for name, allowed in zip(check.needs, kinds, strict=True)
        ):
            yield check
