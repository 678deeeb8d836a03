"""The claims that wait for a reader, and the taking of a verdict."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from brenner_lint.audit.doubt import Doubts
from brenner_lint.authoring import stored_lines
from brenner_lint.authoring.citing_files import documents_named
from brenner_lint.authoring.threads import Refused
from brenner_lint.citations.attribution.quotation_marks import is_long_enough
from brenner_lint.citations.index import CitationIndex
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats.layout import REVIEWS
from brenner_lint.formats.manuscripts.bibliography import Bibliography
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import listed, one_line, quoted, shortened
from brenner_lint.reviewing.passages import MOST_WORDS, Paragraph, SourceText, to_read, within
from brenner_lint.rules.review import with_reviews
from brenner_lint.rules.review.pairs import Pair, has_passage, texts_of
from brenner_lint.schema.json_lines import StoredLines
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.reviews import VERDICTS, WITH_PASSAGE, Review

FEWEST_PASSAGE_WORDS, MOST_PASSAGE_WORDS = 3, 60

_LONGEST_NAME, _LONGEST_NOTE, _SHOWN_CLAIM = 200, 2000, 300
_USUAL_DOUBT = 0.5


class Task:
    """One claim and one source, wherever in the repository they stand."""

    def __init__(
        self, pair: Pair, index: CitationIndex, workspace: Workspace, read: dict[str, SourceText]
    ) -> None:
        self.pair, self.index, self.workspace = pair, index, workspace
        self.path = workspace.shown(index.document.path)
        self._read = read  # by each copy's digest, for all the tasks

    @cached_property
    def copies(self) -> list[Copy]:
        """A whole one if there is any, since two copies say the same."""
        held = self.index.repo.copies_of(self.pair.source, apart_from=self.index.document.file)
        readable = [copy for copy in held if not copy.fault]
        return [min(readable, key=lambda copy: copy.is_partial)] if readable else []

    @property
    def is_at_hand(self) -> bool:
        return any(texts_of(self.pair.source, self.pair.text, self.index))

    def _text_of(self, copy: Copy) -> SourceText:
        if copy.digest not in self._read:
            view = copy.as_read
            assert view
            self._read[copy.digest] = SourceText(view)
        return self._read[copy.digest]

    @cached_property
    def passages(self) -> list[Paragraph]:
        source, texts = self.pair.source, list(map(self._text_of, self.copies))
        own = [one for one in source.passages(self.pair.text) if not one.is_paraphrase]
        excerpts = [paragraph for one in own for paragraph in SourceText(one).paragraphs]
        if not source.is_part or not own:
            return to_read(
                self.pair.text, texts, within(excerpts, MOST_WORDS // (1 + 2 * len(texts)))
            )
        around = [
            paragraph for text in texts for one in own for paragraph in text.around(one.words.text)
        ]
        return within(list({one.text: one for one in (*excerpts, *around)}.values()), MOST_WORDS)

    @property
    def place(self) -> str:
        span = self.pair.claim.words.span
        return f"{self.path}, {span.part}" if span.part else f"{self.path}:{span.line}"

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.pair.id,
            "path": self.path,
            "line": self.pair.line,
            "claim": self.pair.text,
            "source": self.pair.source.name,
            "passages": [{"text": one.text, "page": one.page} for one in self.passages],
        }

    def fault_in(self, passage: str) -> str | None:
        name, words = self.pair.source.name, len(passage.split())
        is_short = words < FEWEST_PASSAGE_WORDS and not is_long_enough(passage)  # as in Chinese
        if is_short or words > MOST_PASSAGE_WORDS:
            return (
                f"a passage has {FEWEST_PASSAGE_WORDS} to {MOST_PASSAGE_WORDS} words, not {words}"
            )
        if has_passage(self.pair.source, passage, self.index):
            return None
        if not self.is_at_hand:
            return f"there is no copy of {name} to find the passage in"
        return f"{name} lacks the passage {quoted(passage, 200)}; copy its words exactly"

    def review(self, verdict: str, by: str, *, is_model: bool, passage: str, note: str) -> Review:
        """Saves it, in place of this reader's earlier one."""
        by, passage = one_line(by).strip(), one_line(passage).strip()
        if verdict not in VERDICTS:
            raise UsageError(f"the verdict must be {listed(VERDICTS, 'or')}")
        if not 0 < len(by) <= _LONGEST_NAME or len(note) > _LONGEST_NOTE:
            limits = f"{_LONGEST_NAME} characters, and a note at most {_LONGEST_NOTE:,}"
            raise UsageError(f"a review needs a name of at most {limits}")
        if verdict in WITH_PASSAGE and not passage:
            raise Refused(f"the verdict {verdict} needs a passage of the source")
        if passage and (fault := self.fault_in(passage)):
            raise Refused(fault)
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        about = (self.pair.source_name, shortened(self.pair.text, _SHOWN_CLAIM))
        review = Review(self.pair.id, by, verdict, is_model, now, *about, passage, note.strip())

        def with_it(stored: StoredLines) -> Iterator[str]:
            own = (review.id, review.reviewer)
            others = {line: Review.of(fields) for line, fields in stored.objects.items()}
            earlier = {line for line, one in others.items() if (one.id, one.reviewer) == own}
            yield from (line for line in stored.lines if line not in earlier)
            yield review.line

        path = stored_lines.path_of(self.workspace, self.index.repo.config, REVIEWS)
        stored_lines.rewrite(self.workspace, path, with_it)
        return review


def _tasks(named: Sequence[str], notes: list[str]) -> Iterator[tuple[Task, list[Review]]]:
    read: dict[str, SourceText] = {}
    for workspace, document, repo in documents_named(named, notes):
        if isinstance(document, ProseDocument) and not isinstance(document, Bibliography):
            index = repo.once(CitationIndex, document)
            for pair, reviews in repo.once(with_reviews, document):
                yield Task(pair, index, workspace, read), reviews


def waiting(named: Sequence[str], notes: list[str]) -> list[Task]:
    """Those with a source at hand and no review, the most doubtful first."""
    unread: dict[str, Task] = {}
    for task, reviews in _tasks(named, notes):
        if not reviews:
            unread.setdefault(task.pair.id, task)
    tasks = [task for task in unread.values() if task.is_at_hand]
    if lacking := len(unread) - len(tasks):
        notes.append(f"{lacking:,} more cannot be reviewed here, for lack of a copy")
    doubts = Doubts()
    entries = {task: doubts.add(task.pair.claim, task.pair.words, "", task.index) for task in tasks}
    doubts.entries(with_sentences=False)
    scores = {task: entry.doubt if entry else _USUAL_DOUBT for task, entry in entries.items()}
    return sorted(tasks, key=scores.__getitem__, reverse=True)


def task_with(id: str, workspace: Workspace, named: Sequence[str] = ()) -> Task:
    for task, _ in _tasks(named or [workspace.root], []):
        if task.pair.id == id:
            return task
    raise UsageError(
        f"no claim has the id {quoted(id)}. A reworded one has another, which `review list` shows"
    )
