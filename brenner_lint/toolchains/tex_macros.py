"""What a LaTeX project's own macros stand for. Their definitions are read, never run."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from brenner_lint.prose.tex_commands import CITE, DEFINED, DEFINING, balanced, keys_in

_DEEPEST = 8
_MOST_MACROS_DEEP = 3
_LONGEST_NAME = 500
_STAR, _OPTIONAL, _MANDATORY = "s", "o", "m"  # as xparse names them


_BODY = rf"\s*+\{{(?P<body>{balanced(_DEEPEST)})\}}"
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
_COPY = re.compile(rf"\\(?:New|Renew|Declare)CommandCopy{_NAME}\{{?(?P<body>\\[A-Za-z@]++)")
_DECLARED = re.compile(rf"\\Declare(?:Multi|Auto)?CiteCommand{_NAME}")
_ARGUMENTS = {
    _STAR: re.compile(r"(\*)"),
    _OPTIONAL: re.compile(r"\s*+\[((?:[^\[\]{}]++|\{[^{}]*+\})*+)\]"),
    _MANDATORY: re.compile(rf"\s*+\{{({balanced(2)})\}}"),
}
_COMMAND = re.compile(rf"\\(?:(?:{DEFINING.pattern})\*?{DEFINED.pattern}|([A-Za-z@]++))")
_IN_NAME = re.compile(r"\\([A-Za-z]++)(?:\{\}|\s*)")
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
    for match in (*_LET.finditer(source), *_COPY.finditer(source)):
        yield _definition(path, match, "")
    for match in _DECLARED.finditer(source):
        yield Definition(path, match["name"], _STAR + 2 * _OPTIONAL + _MANDATORY, "\\cite{#4}")


def wrappers(
    defined: Sequence[Definition], given_in: Callable[[str], Iterable[str]]
) -> dict[str, Wrapper]:
    """`given_in` says what a body gives the known command. A name with two meanings has none."""
    known: dict[str, Wrapper] = {}
    for _ in range(_MOST_MACROS_DEEP):
        meanings: dict[str, set[Wrapper]] = {}
        for _, name, parameters, body, default in defined:
            through_macros = (text for use in uses(known, body) for text in use.handed_on())
            templates = frozenset(
                text for text in (*given_in(body), *through_macros) if "#" in text
            )
            meanings.setdefault(name, set()).add(Wrapper(parameters, default, templates))
        sure = {name: one.pop() for name, one in meanings.items() if len(one) == 1}
        earlier, known = known, {name: one for name, one in sure.items() if one.templates}
        if known == earlier:
            break
    return known


def constants(defined: Iterable[Definition]) -> dict[str, str]:
    """The macros that stand for a text, such as a folder's name, and have only one meaning."""
    meanings: dict[str, set[str]] = {}
    for macro in defined:
        meanings.setdefault(macro.name, set()).add("#" if macro.parameters else macro.body)
    return {name: own.pop() for name, own in meanings.items() if len(own) == 1 and "#" not in own}


def expanded(name: str, known: Mapping[str, str]) -> str:
    """A file's name, with the text of each of these constants in its place."""
    for _ in range(_MOST_MACROS_DEEP):
        if len(name) <= _LONGEST_NAME:
            name = _IN_NAME.sub(lambda macro: known.get(macro[1], macro[0]), name)
    return name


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


def keys_cited(source: str, citing: Mapping[str, Wrapper]) -> Iterator[tuple[int, int]]:
    """The keys that a text cites through macros."""
    for wrapper, arguments in uses(citing, source):
        for parameter in sorted(wrapper.templates.intersection(arguments)):
            yield from keys_in(arguments[parameter])
