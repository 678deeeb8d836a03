"""A concept's name and aliases."""

import re
from collections.abc import Iterator
from unicodedata import category, normalize

from brenner_lint.formats.concepts import Concepts
from brenner_lint.phrases import quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.concept.judging import judgements
from brenner_lint.rules.registry import rule

_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("es", "is"), ("ices", "ix"), ("ices", "ex")),
    *(("a", "um"), ("a", "on"), ("i", "us"), ("ae", "a")),
)


def _is_canonical(name: str) -> bool:
    is_one_word = all(letter == "_" or category(letter)[0] in "LMN" for letter in name)
    return bool(name) and is_one_word and name == name.lower()


@rule("concept/canonical-name", Severity.ERROR, "Keep the passage's own spelling for the surface.")
def canonical_name(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A concept's name is not lower case with underscores.

    ```diff
    # concepts.json
    -"canonical": "lactic_acid"
    +"canonical": "Lactic Acid"
    ```
    """
    for node in (concept.name for concept in concepts.concepts):
        if node.text is not None and not _is_canonical(name := normalize("NFC", node.text)):
            mended = re.sub(r"\W+", "_", name.lower()).strip("_")
            hint = f"; write {quoted(mended)}" if mended else ""
            message = f"{quoted(name)} is not lower case with underscores{hint}"
            yield Problem(concepts.place(node), message)


def _spellings(name: str) -> set[str]:
    """A name without case or separators, and as each singular that it could have."""
    plain = re.sub(r"[\W_]+", "", normalize("NFC", name).casefold())
    return {plain, *(plain.removesuffix(old) + new for old, new in _PLURALS if plain.endswith(old))}


@rule("concept/first-alias", Severity.WARNING, "Put the surface first in aliases.", fix=True)
def first_alias(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """The surface is another name for the concept, and is not its first alias.

    Case, separators and a plural do not make another name. The fix puts the surface first, in
    JSON, JSON Lines and CSV.

    ```diff
    # concepts.json
    -"aliases": ["wild yeast"]
    +"aliases": []
    ```
    """
    for judged in repo.once(judgements, concepts):
        concept = judged.concept
        name, surface, aliases = concept.name.text, concept.surface.text, concept.node["aliases"]
        if not name or not surface or judged.unsupported or concept.is_located or aliases.invalid:
            continue
        # An export without the column says nothing of the aliases.
        if aliases.missing and concept.name.step != "canonical":
            continue
        if any(_spellings(surface) & _spellings(other) for other in [name, *aliases.texts()[:1]]):
            continue
        edit = concepts.setting_aliases(
            concept, [surface, *(a for a in aliases.texts() if a != surface)]
        )
        message = f"{quoted(surface)} is another name for {name}, so it must be the first alias"
        place = concepts.place(concept.surface if aliases.missing else aliases)
        yield Problem(place, message, fix=Fix(concepts.path, [edit]) if edit else None)
