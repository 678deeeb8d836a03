"""What a LaTeX project's own macros stand for. Their definitions are read, never run."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from brenner_lint.prose.tex_commands import CITE, DEFINED, DEFINING, keys_in

_DEEPEST = 8
_STAR, _OPTIONAL, _MANDATORY = "s", "o", "m"  # as xparse names them


def _balanced(depth: int) -> str:
    inner = rf"|\{{{_balanced(depth - 1)}\}}" if depth else ""
    return rf"(?:[^\\{{}}]++|\\(?s:.){inner})*+"


_BODY = rf"\s*+\{{(?P<body>{_balanced(_DEEPEST)})\}}"
_NAME = r"\*?\s*+\{?\s*+\\(?P<name>[A-Za-z]++)\s*+\}?\s*+"
_NEWCOMMAND = re.compile(
    rf"\\(?:(?:new|renew|provide)command|DeclareRobustCommand){_NAME}"
    rf"(?:\[(?P<count>[0-9])\]\s*+(?:\[(?P<default>[^\[\]]*+)\])?)?{_BODY}"
)
_DOCUMENT_COMMAND = re.compile(
    rf"\\(?:New|Renew|Provide|Declare)DocumentCommand{_NAME}"
    rf"\{{(?P<parameters>(?:[\s+som]|O\{{[^{{}}]*+\}})*+)\}}{_BODY}"
)
_DEF = re.compile(rf"\\g?def\\(?P<name>[A-Za-z]++)\s*+(?P<parameters>(?:#[1-9])*+){_BODY}")
_LET = re.compile(r"\\let\\(?P<name>[A-Za-z]++)\s*+=?\s*+(?P<body>\\[A-Za-z@]++)")
_ARGUMENTS = {
    _STAR: re.compile(r"(\*)"),
    _OPTIONAL: re.compile(r"\s*+\[((?:[^\[\]{}]++|\{[^{}]*+\})*+)\]"),
    _MANDATORY: re.compile(rf"\s*+\{{({_balanced(2)})\}}"),
}
_COMMAND = re.compile(rf"\\(?:(?:{DEFINING.pattern})\*?{DEFINED.pattern}|([A-Za-z@]++))")
_WITH_ARGUMENT = re.compile(
    r"\\(?P<name>[A-Za-z]++)\*?\s*+(?:\[[^\[\]]*+\]\s*+)*+\{(?P<argument>[^{}]*+)\}"
)


class Definition(NamedTuple):
    path: str
    name: str
    parameters: str  # a letter for each
    body: str
    default: str = ""  # of an optional first argument


class Wrapper(NamedTuple):
    """A macro that hands its arguments on to a command that we know."""

    parameters: str
    default: str
    templates: frozenset[str]  # what that command is given, such as "chapters/#1"


class MacroUse(NamedTuple):
    wrapper: Wrapper
    arguments: Mapping[str, re.Match[str]]  # by their parameter, such as "#1"

    def handed_on(self) -> list[str]:
        def argument(parameter: re.Match[str]) -> str:
            given = self.arguments.get(parameter[0])
            return given[1] if given else self.wrapper.default

        return [re.sub(r"#[1-9]", argument, text) for text in sorted(self.wrapper.templates)]


def _definition(path: str, match: re.Match[str], parameters: str, default: str = "") -> Definition:
    body = match["body"].strip()
    if not parameters and re.fullmatch(r"\\[A-Za-z]+", body):
        # It is another name for a command, which then takes the arguments itself.
        return Definition(path, match["name"], _STAR + 2 * _OPTIONAL + _MANDATORY, body + "{#4}")
    return Definition(path, match["name"], parameters, body, default)


def definitions(path: str, source: str) -> Iterator[Definition]:
    for match in _NEWCOMMAND.finditer(source):
        parameters = _MANDATORY * int(match["count"] or 0)
        if match["default"] is not None:
            parameters = _OPTIONAL + parameters[1:]
        yield _definition(path, match, parameters, match["default"] or "")
    for match in _DOCUMENT_COMMAND.finditer(source):
        yield _definition(path, match, re.sub(r"[\s+]|\{[^{}]*\}", "", match["parameters"]).lower())
    for match in _DEF.finditer(source):
        yield _definition(path, match, _MANDATORY * match["parameters"].count("#"))
    for match in _LET.finditer(source):
        yield _definition(path, match, "")


def wrappers(
    defined: Iterable[Definition], given_in: Callable[[str], Iterable[str]]
) -> dict[str, Wrapper]:
    """`given_in` says what a body gives the known command. A name with two meanings has none."""
    meanings: dict[str, set[Wrapper]] = {}
    for _, name, parameters, body, default in defined:
        templates = frozenset(text for text in given_in(body) if "#" in text)
        meanings.setdefault(name, set()).add(Wrapper(parameters, default, templates))
    sure = {name: wrappers.pop() for name, wrappers in meanings.items() if len(wrappers) == 1}
    return {name: wrapper for name, wrapper in sure.items() if wrapper.templates}


def _use(wrapper: Wrapper, source: str, position: int) -> MacroUse | None:
    arguments = {}
    for number, kind in enumerate(wrapper.parameters, 1):
        if given := _ARGUMENTS[kind].match(source, position):
            arguments[f"#{number}"] = given
            position = given.end()
        elif kind == _MANDATORY:
            return None
    return MacroUse(wrapper, arguments)


def uses(known: Mapping[str, Wrapper], source: str) -> Iterator[MacroUse]:
    for command in _COMMAND.finditer(source) if known else ():
        if command[1] in known and (use := _use(known[command[1]], source, command.end())):
            yield use


def keys_given_in(body: str) -> Iterator[str]:
    """The parameters that a body gives to a citing command, as they are."""
    for match in _WITH_ARGUMENT.finditer(body):
        if CITE.fullmatch(match["name"]) and "volcite" not in match["name"].lower():
            keys = map(str.strip, match["argument"].split(","))
            yield from (key for key in keys if re.fullmatch(r"#[1-9]", key))


def keys_cited(source: str, citing: Mapping[str, Wrapper]) -> Iterator[re.Match[str]]:
    """The keys that a text cites through macros."""
    for wrapper, arguments in uses(citing, source):
        for parameter in sorted(wrapper.templates.intersection(arguments)):
            yield from keys_in(arguments[parameter])
