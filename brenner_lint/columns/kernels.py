"""JSON Schema keywords as functions of a whole column. What has no kernel goes to the validator."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint.columns.arrays import as_floats, each, in_any_item, is_in, kind_of, present
from brenner_lint.columns.building import Array, scalar
from brenner_lint.columns.masks import Mask, any_of
from brenner_lint.formats.molecules.row_schema import JsonText, Part, is_annotation
from brenner_lint.schema.messages import expectation
from brenner_lint.syntax.timestamps import TIMESTAMP

Test = Callable[[Array], Mask]  # true where a value breaks the keyword

_DEEPEST = 8
_BREAKS = {
    "minimum": pc.less,
    "maximum": pc.greater,
    "exclusiveMinimum": pc.less_equal,
    "exclusiveMaximum": pc.greater_equal,
}
_SIZES = {"Length": ("string", pc.utf8_length), "Items": ("array", pc.list_value_length)}
# Where RE2 and JSON Schema's dialect might part ways.
_NOT_PORTABLE = re.compile(r"\\[^dDwW.\\/^$*+?(){}\[\]|-]|\(\?[^:]|\[:|\[\^?\]|&&|--|~~|[^ -~]")


class Kernel(NamedTuple):
    demand: str  # to follow "must"
    test: Test


def _only(kind: Sequence[str], test: Test) -> Test:
    """Most keywords say nothing of null, or of values of another type."""

    def limited(values: Array) -> Mask:
        if kind_of(values.type) not in kind:
            return Mask.of_all(False, len(values))
        return test(values) & present(values)

    return limited


def type_names(schema: Any) -> list[str]:
    names = schema.get("type", [])
    return [names] if isinstance(names, str) else names


def of_wrong_type(values: Array, names: Sequence[str]) -> Mask:
    """Null aside. A float that is a whole number is an integer."""
    kind = kind_of(values.type)
    if kind in names or (kind == "integer" and "number" in names):
        return Mask.of_all(False, len(values))
    if kind == "number" and "integer" in names:
        return Mask(pc.not_equal(values, pc.floor(values))) | Mask(pc.is_inf(values))
    return present(values)


def _misses(pattern: str) -> Test:
    return lambda values: ~Mask(pc.match_substring_regex(values, pattern=pattern))


def _is_portable(pattern: str) -> bool:
    if _NOT_PORTABLE.search(pattern):
        return False
    try:
        pc.match_substring_regex(pa.nulls(1, pa.string()), pattern=pattern)
    except pa.ArrowException:
        return False
    return True


def _bad_timestamps(values: Array) -> Mask:
    """Arrow's parser is quicker than the pattern and takes no more, but cannot say which row."""
    first = values.drop_null().slice(0, 1)
    for type in (pa.timestamp("us", "UTC"), pa.timestamp("us")):
        with contextlib.suppress(pa.ArrowException):
            first.cast(type)  # a cast that fails on every row is slow
            values.cast(type)
            return Mask.of_all(False, len(values))
    return _misses(TIMESTAMP)(values)


def _breaks_any(parts: Iterator[Part], depth: int) -> Test:
    tests = [kernel.test for part in parts for kernel in kernels(part, depth + 1)]
    return lambda values: any_of((test(values) for test in tests), len(values))


def _combined(keyword: str, part: Part, depth: int) -> Test:
    options = [part.keywords[keyword]] if keyword == "not" else part.keywords[keyword]
    tests = [_breaks_any(part.parts(option), depth) for option in options]

    def test(values: Array) -> Mask:
        once = twice = Mask.of_all(False, len(values))
        for passed in (~breaks(values) for breaks in tests):
            once, twice = once | passed, twice | (once & passed)
        return {"not": once, "anyOf": ~once, "oneOf": ~once | twice}[keyword]

    return test


def _of_type(names: Sequence[str]) -> Test:
    if "null" in names:
        return lambda values: of_wrong_type(values, names)
    return lambda values: of_wrong_type(values, names) | ~present(values)


def _beyond(bound: str, limit: float, measure: Callable[[Array], Array] | None = None) -> Test:
    def test(values: Array) -> Mask:
        numbers = as_floats(measure(values) if measure else values)
        return Mask(_BREAKS[bound](numbers, scalar(float(limit))))

    return test


def _kernel(keyword: str, part: Part, depth: int) -> Test | None:
    schema = part.keywords
    argument = schema[keyword]
    is_draft_4 = any(isinstance(schema.get(name), bool) for name in _BREAKS)
    if keyword == "type":
        return _of_type(type_names(schema))
    if keyword in ("enum", "const"):
        options = argument if keyword == "enum" else [argument]
        is_flat = not any(isinstance(option, dict | list) for option in options)
        return (lambda values: ~is_in(values, options)) if is_flat else None
    if keyword in _BREAKS and not is_draft_4 and abs(argument) < 2**53:
        return _only(("integer", "number"), _beyond(keyword, argument))
    if keyword[:3] in ("min", "max") and keyword[3:] in _SIZES:
        kind, size = _SIZES[keyword[3:]]
        if keyword == "minLength" and argument == 1:
            size = pc.binary_length  # needs no look at the text
        return _only([kind], _beyond(f"{keyword[:3]}imum", argument, size))
    if keyword == "pattern" and _is_portable(argument):
        return _only(["string"], _misses(argument))
    if keyword == "format" and argument == "date-time":
        return _only(["string"], _bad_timestamps)
    if depth >= _DEEPEST:
        return None
    if keyword == "items" and isinstance(argument, dict) and "prefixItems" not in schema:
        test = _breaks_any(part.parts(argument), depth)
        return _only(["array"], lambda values: in_any_item(values, test))
    if keyword in ("anyOf", "oneOf", "not"):
        return _combined(keyword, part, depth)
    return None


def _json_text(text: JsonText) -> Kernel:
    return Kernel(text.demand, _only(["string"], lambda values: ~each(values, text.accepts)))


def kernels(part: Part, depth: int = 0, *, without: Sequence[str] = ()) -> list[Kernel]:
    schema, kernels, rest = part.keywords, [], {}
    for keyword, argument in schema.items():
        if is_annotation(keyword) or keyword in without:
            continue
        if keyword == "contentMediaType":
            kernels += [_json_text(text)] if (text := part.json_text) else []
        elif test := _kernel(keyword, part, depth):
            kernels.append(Kernel(expectation(keyword, schema), test))
        else:
            rest[keyword] = argument
    if rest:
        whole = any(keyword.startswith("unevaluated") for keyword in rest)
        validator = part.alone(schema if whole else rest).compiled
        demand = " and ".join(dict.fromkeys(expectation(keyword, schema) for keyword in rest))
        kernels.append(Kernel(demand, lambda values: ~each(values, validator.is_valid)))
    return kernels
