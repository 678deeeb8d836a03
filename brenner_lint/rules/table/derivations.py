"""Columns of the built-in tables that follow from other columns."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow.compute as pc

from brenner_lint.columns.arrays import Batch, as_floats, lengths_of
from brenner_lint.columns.building import Array, scalar
from brenner_lint.columns.masks import Mask
from brenner_lint.columns.scan import Check
from brenner_lint.formats.molecules.table import Table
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


def _check(name: str, demand: str, inputs: Sequence[str], test: Callable[[Batch], Mask]) -> Check:
    return Check("table/derived", name, demand, [name, *inputs], test)


def _arithmetic(
    name: str, demand: str, inputs: Sequence[str], formula: Callable[..., Array]
) -> Check:
    def test(batch: Batch) -> Mask:
        actual, terms = as_floats(batch[name]), [as_floats(batch[term]) for term in inputs]
        expected = formula(*terms)
        # A difference of two close numbers is only as exact as they are.
        sizes = [actual, expected, *terms] if len(terms) > 1 else [actual, expected]
        margin = pc.multiply(pc.max_element_wise(*map(pc.abs, sizes)), scalar(_RELATIVE))
        return Mask(pc.greater(pc.abs(pc.subtract(actual, expected)), margin))

    return _check(name, demand, inputs, test)


def _flag(
    name: str, demand: str, inputs: Sequence[str], expected: Callable[[Batch], Mask]
) -> Check:
    def test(batch: Batch) -> Mask:
        return (Mask(batch[name]) ^ expected(batch)) & batch.present(name)

    return _check(name, demand, inputs, test)


def _hundredths(raw: Array) -> Array:
    return pc.divide(raw, scalar(100.0))


def _mask(name: str) -> Check:
    demand = f"be true just where {name} is null"
    return _flag(f"{name}_missing", demand, [name], lambda batch: ~batch.present(name))


def _candidates(table: Table) -> Iterator[tuple[Check, Sequence[Sequence[str] | None]]]:
    """Each check, with the kinds of value that the columns it needs must hold."""
    if table.name == "private_clean":
        for name in table.names:
            yield _mask(name), [["boolean"], None]
        for name in (f"qy_{state}" for state in _STATES):
            check = _arithmetic(name, f"be {name}_raw / 100", [f"{name}_raw"], _hundredths)
            yield check, [_NUMERIC] * 2
    if table.name == "atb_features":
        for name, stem in _DELTAS.items():
            inputs = [f"s1_{stem}", f"s0_{stem}"]
            yield _arithmetic(name, f"be {' - '.join(inputs)}", inputs, pc.subtract), [_NUMERIC] * 3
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
    stated, counted = as_floats(batch["n_records"]), as_floats(lengths_of(batch["id_list"]))
    return Mask(pc.not_equal(stated, counted)) & batch.present("id_list")


def _overclaims(batch: Batch) -> Mask:
    lists_any = Mask(pc.greater(lengths_of(batch["missing_fields"]), scalar(0)))
    return Mask(batch["keyfield_complete"]) & lists_any


def derived_values(table: Table) -> Iterator[Check]:
    for check, kinds in _candidates(table):
        if all(
            is_usable(table, name) and (allowed is None or kind(table, name) in allowed)
            for name, allowed in zip(check.needs, kinds, strict=True)
        ):
            yield check
