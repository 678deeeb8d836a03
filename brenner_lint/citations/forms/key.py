"""A library's key: pandoc's `[@key]`, MyST's `{cite}` roles, and LaTeX's `\\cite` commands."""

import re
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.citations.model import Citation, CitationContext, Completion, Form
from brenner_lint.formats.document import QuotesSources
from brenner_lint.formats.prose_document import ProseDocument, has_front_matter
from brenner_lint.phrases import quoted
from brenner_lint.prose.model import Mark, MarkKind, Prose
from brenner_lint.repo.libraries import Libraries
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.copy_index import ATTACHED
from brenner_lint.sources.identifiers import is_registered
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.sources.source import Missing, Resolution, Resolved, Source, Unknown
from brenner_lint.syntax.text import Ranges
from brenner_lint.toolchains.model import Dialect, ProjectConfig

# As pandoc reads it: punctuation belongs to a key only if more of the key follows.
_AT_KEY = r"@(?<![^\W_]@)(?<![/@]@)(?:\{([^{}\s]+)\}|(\w(?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*+))"
_BRACKETS = r"\[(?:[^\[\]\n]++|\n(?![ \t]*\n)|\[[^\[\]]{0,200}\]){0,2000}+\]"
_LABEL_PREFIXES = (
    *("fig", "tbl", "tab", "sec", "eq", "lst", "thm", "lem", "cor", "prp", "cnj", "def", "exm"),
    *("exr", "sol", "rem", "alg", "tip", "nte", "wrn", "imp", "cau", "apx"),
)
_IDENTIFIER_PREFIX = r"(?i)(?:doi|pmid|pubmed|pmc|pmcid|arxiv|isbn|url|https?|wikidata):"
_ANY_PREFIX = r"(?!tag:|raw:)[\w.]+:"  # Manubot knows hundreds
_TYPING = r"""(?x) (?: (?<!\w)@ | \{cite[\w:]*\}`(?:[^`]*,)?
           | cite\w*\*?(?:\[[^\]]*\])*\{(?:[^{}]*,)? )
        [ ]?([^\s,;{}\[\]`@]*)\Z"""
_WITH_AT_SIGN = (Dialect.PANDOC, Dialect.MANUBOT, Dialect.MYST)


def _as_identifier(key: str, dialect: Dialect) -> str | None:
    if re.compile(_IDENTIFIER_PREFIX).match(key) or (
        dialect is Dialect.MANUBOT and re.compile(_ANY_PREFIX).match(key)
    ):
        return re.sub(r"(?i)^(?:url:|pmc(?:id)?:(?=PMC))", "", key)
    if dialect is Dialect.MANUBOT and key.isdecimal():
        return f"pmid:{key}"
    return key if is_registered(key) else None


def _example_labels(words: str) -> set[str]:
    """Of pandoc's numbered examples, whose lines start as in "(@good) …"."""
    return {
        label[1]
        for label in re.finditer(r"@([\w-]+)[.)][ \t]", words)
        if re.search(r"(?:\A|\n)[ \t]{0,8}\(?\Z", words[max(label.start() - 10, 0) : label.start()])
    }


def _is_cross_reference(key: str, prose: Prose, libraries: Libraries) -> bool:
    prefix = re.match(r"([A-Za-z]+)[-:]", key)
    if prefix and prefix[1].lower() in (*_LABEL_PREFIXES, *libraries.project.label_prefixes):
        return True
    return f"{{#{key}" in prose.text


def source_of(entry: Entry, library: str) -> Source:
    attached = (ATTACHED + paths.join(paths.parent(library), name) for name in entry.files)
    return Source(
        entry.key,
        entry.names,
        entry.work,
        copy_names=[entry.key, *attached],
        defined_at=entry.at,
        remarks=entry.remarks,
    )


class KeyForm(Form):
    def _with_at_sign(
        self, document: ProseDocument, libraries: Libraries, may_lack_library: bool
    ) -> Iterator[Citation]:
        prose, dialect = document.prose, libraries.project.dialect
        # An address hides the "@" in it, but a key may itself be one, as in @https://example.org.
        matches = [
            re.compile(_AT_KEY).match(prose.text, sign.start())
            for sign in re.finditer("@", prose.words)
        ]
        in_links = Ranges(mark.offsets for mark in prose.marked(MarkKind.LINK))
        in_brackets = Ranges(
            brackets.span() for brackets in re.compile(_BRACKETS).finditer(prose.words)
        )
        examples = _example_labels(prose.words)
        sure, unsure = [], []
        for mention in filter(None, matches):
            key, start = mention[1] or mention[2], mention.start()
            citation = self.cite(document, *mention.span(), key)
            if libraries.entry(key):
                sure.append(citation)
            elif key in examples or start in in_links or _is_cross_reference(key, prose, libraries):
                continue
            elif _as_identifier(key, dialect):
                sure.append(citation)
            elif start in in_brackets and (libraries.project.has_library or may_lack_library):
                is_label = dialect is Dialect.MYST and key.casefold() in libraries.labels.names
                sure += [] if is_label else [citation]
            elif libraries.project.has_library and dialect is not Dialect.MYST:
                unsure.append(citation)
        # With no other sign of citing by key, a bare @name is somebody's handle.
        return iter([*sure, *unsure] if sure else [])

    def _in_unknown_commands(self, document: ProseDocument, libraries: Libraries) -> Iterator[Mark]:
        """A command that looks as if it cites does so, if it ever holds a key of the library."""
        text, marks = document.prose.text, document.prose.marked(MarkKind.POSSIBLE_KEY)
        commands = {*libraries.project.citing_commands}
        commands.update(
            mark.value.split()[0] for mark in marks if libraries.entry(text[mark.start : mark.end])
        )
        return (mark for mark in marks if mark.value.split()[0] in commands)

    def _through_macros(self, document: ProseDocument, project: ProjectConfig) -> Iterator[Mark]:
        from brenner_lint.prose.latex import typeset_source
        from brenner_lint.toolchains.tex_macros import keys_cited

        prose, source = document.prose, document.file.once(typeset_source)
        for start, end in keys_cited(source, project.citing_macros):
            yield Mark(
                prose.offset_of(start), prose.offset_of(end), MarkKind.KEY, source[start:end]
            )

    def _references(self, document: ProseDocument, libraries: Libraries) -> Iterator[Mark]:
        """Typst writes a citation as it does a cross reference."""
        for mark in document.prose.marked(MarkKind.REFERENCE):
            names = (mark.value, mark.value.partition(":")[2])  # packages add "fig:" and the like
            if libraries.entry(mark.value) or not any(
                name in libraries.labels.names for name in names
            ):
                yield mark

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        prose, libraries = document.prose, repo.once(Libraries, document)
        marks = [*self._in_unknown_commands(document, libraries)]
        marks = [mark._replace(value="") for mark in marks] + prose.marked(MarkKind.KEY)
        marks += self._references(document, libraries)
        if libraries.project.citing_macros:
            marks += self._through_macros(document, libraries.project)
        # One field of a Word file may cite several works.
        keys = ((start, end, key or prose.text[start:end]) for start, end, _, key in marks)
        for start, end, key in dict.fromkeys(keys):
            yield self.cite(document, start, end, key)
        if (
            "@" in prose.words
            and libraries.project.dialect in _WITH_AT_SIGN
            and has_front_matter(document.file)
        ):
            # In research notes, a name in brackets must not pass for a claim's citation.
            may_lack_library = document.thread is None and not isinstance(document, QuotesSources)
            yield from self._with_at_sign(document, libraries, may_lack_library)

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        libraries = context.repo.once(Libraries, context.document)
        if located := libraries.entry(citation.key):
            library, entry = located
            return Resolved([source_of(entry, library)])
        if identifier := _as_identifier(citation.key, libraries.project.dialect):
            return Resolved([Source(identifier, [identifier])])
        for prefix in filter(citation.key.startswith, libraries.labels.key_prefixes):
            if located := libraries.entry(citation.key.removeprefix(prefix)):
                return Resolved([source_of(located[1], located[0])])
        if not libraries.project.has_library:
            context.repo.notes.append(
                f"{context.document.path} cites by key but has no library, so its keys were not "
                "checked; name one in it, or in the `library` setting"
            )
        if libraries.absent or libraries.project.is_damaged or not libraries.project.has_library:
            return Unknown("its library is not at hand")
        from rapidfuzz import fuzz, process

        message = f"no entry has the key {quoted(citation.key, 200)}"
        near = process.extractOne(
            citation.key,
            libraries.every_key(),
            scorer=fuzz.ratio,
            processor=str.lower,
            score_cutoff=75,
        )
        message += f"; did you mean {quoted(near[0], 200)}?" if near else ""
        # Only `@name` may mean a label.
        is_reference = context.document.file.suffix == ".typ" and citation.span.value[:1] == "@"
        return Missing(message, is_doubtful=is_reference and libraries.labels.are_computed)

    def complete(self, before: str, context: CitationContext) -> Iterator[Completion]:
        if not (typed := re.search(_TYPING, before)):
            return
        libraries = context.repo.once(Libraries, context.document)
        for key in sorted(
            key for key in libraries.every_key() if typed[1].casefold() in key.casefold()
        ):
            if located := libraries.entry(key):
                yield Completion(len(typed[1]), key, source_of(located[1], located[0]))


KEY = KeyForm()
