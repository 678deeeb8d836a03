"""XML as a tree, with no namespace prefixes. No entity is expanded, and nothing is fetched."""

from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from brenner_lint import limits
from brenner_lint.syntax.text import Cause, Place, Unreadable


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def read_xml(path: str, content: bytes) -> Element:
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def refusal(message: str) -> Unreadable:
        return Unreadable(Cause.SYNTAX, Place(path), message)

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.XML_NESTING:
            raise refusal(f"the XML is nested more than {limits.XML_NESTING} deep")
        builder.start(_local(name), {_local(key): value for key, value in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_local(name))

    def declare_entity(*_: object) -> None:
        raise refusal("the XML declares entities, which are never expanded")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = declare_entity
    # Publishers' DTDs define the same named characters as HTML.
    parser.SkippedEntityHandler = lambda name, _: builder.data(html5.get(f"{name};", " "))
    try:
        parser.Parse(content.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise refusal(f"the XML is damaged ({error})") from None
    return builder.close()


def text_in(element: Element | None) -> str:
    """All its text, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())
