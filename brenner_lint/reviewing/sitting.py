"""`review` on a terminal: one claim after another, each answered by a key."""

import re
import shutil
import textwrap
from collections.abc import Callable, Sequence
from itertools import pairwise

import click

from brenner_lint.output.plain import safe, style
from brenner_lint.phrases import count
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.reviewing.desk import MOST_PASSAGE_WORDS, Task
from brenner_lint.reviewing.passages import terms_in
from brenner_lint.sources.reviews import ADVERSE, VERDICTS, WITH_PASSAGE, Review

_VERDICTS = {verdict[0]: verdict for verdict in VERDICTS}
_KEYS = (
    "s supported   o overstated   c contradicted   n not found   u unclear\n"
    "space skip   b back   m more passages   p open the copy   q quit"
)
_WIDEST = 100
_OTHER_LINES = 8  # of the screen, beside the claim and the passages
_CHOICES = 9


class Sitting:
    def __init__(self, tasks: Sequence[Task], by: str, write: Callable[[str], None]) -> None:
        self._tasks, self._by, self._write = tasks, by, write
        self.given: dict[Task, Review] = {}

    def _wrapped(self, text: str, marked: set[str], lead: str = "  ") -> list[str]:
        def mark(word: re.Match[str]) -> str:
            is_shared = not marked.isdisjoint(terms_in(word[0]))
            return style(word[0], "yellow", bold=True) if is_shared else word[0]

        width = max(min(shutil.get_terminal_size().columns, _WIDEST) - len(lead) - 1, 20)
        lines = (
            re.sub(r"[^\W_]+(?:\.[0-9]+)?", mark, one) for one in textwrap.wrap(safe(text), width)
        )
        return [(" " * len(lead) if at else lead) + line for at, line in enumerate(lines)]

    def _head(self, task: Task) -> list[str]:
        left = f"{len(self._tasks) - len(self.given):,} of {len(self._tasks):,} left"
        place = safe(task.place)
        said = [f"You said: {safe(str(self.given[task]))}"] if task in self.given else []
        claim = [style(line, bold=True) for line in self._wrapped(task.pair.text, set())]
        source = self._wrapped(task.pair.source.summary[0], set(), "In ")[:2]
        return [f"{left}   {place}", "", *claim, *said, "", *source]

    def _show(self, lines: Sequence[str]) -> None:
        click.clear()
        self._write("\n".join(lines) + "\n")

    def _screens(self, task: Task) -> list[list[str]]:
        """Its passages, as many at a time as there is room for."""
        room = shutil.get_terminal_size().lines - len(self._head(task)) - _OTHER_LINES // 2
        shared, screens = set(terms_in(task.pair.text)), [list[str]()]
        for passage in task.passages:
            page = [f"  page {passage.page}"] if passage.page else []
            lines = ["", *page, *self._wrapped(passage.text, shared)]
            if screens[-1] and len(screens[-1]) + len(lines) > room:
                screens.append([])
            screens[-1] += lines
        return screens

    def _sentences(self, task: Task) -> list[str]:
        """Those of the passages that may stand as evidence, the likeliest first."""
        shared = set(terms_in(task.pair.text))
        every = (
            " ".join(one.text[start:end].split()[:MOST_PASSAGE_WORDS])
            for one in task.passages
            for start, end in pairwise([0, *sentence_ends(one.text)])
        )
        ranked = sorted(dict.fromkeys(every), key=lambda one: -len(shared & set(terms_in(one))))
        return [sentence for sentence in ranked if not task.fault_in(sentence)]

    def _typed(self, task: Task) -> str | None:
        while words := click.prompt("The source's words", "", show_default=False).strip():
            if not (fault := task.fault_in(words)):
                return str(words)
            self._write(f"{safe(fault)}\n")
        return None

    def _passage(self, task: Task, verdict: str) -> str | None:
        """None if the reader thinks better of it."""
        shared, sentences, first = set(terms_in(task.pair.text)), self._sentences(task), 0
        while True:
            room = shutil.get_terminal_size().lines - _OTHER_LINES
            shown, lines = list[str](), self._head(task)
            for sentence in sentences[first : first + _CHOICES]:
                if shown and len(lines) > room:
                    break
                shown.append(sentence)
                lines += self._wrapped(sentence, shared, f"{len(shown)} ")
            keys = "a number (enter is 1)   m more   t type its words   b back"
            self._show([*lines, "", f"Which passage shows that it is {verdict}?", keys])
            choices = {str(number): sentence for number, sentence in enumerate(shown, 1)}
            key = click.getchar().replace("\r", "1").replace("\n", "1")
            if key in choices:
                return choices[key]
            if key in ("t", "b", "q", "\x1b"):
                return self._typed(task) if key == "t" else None
            if key == "m":
                first = first + len(shown) if first + len(shown) < len(sentences) else 0

    def _judge(self, task: Task, verdict: str) -> bool:
        passage = self._passage(task, verdict) if verdict in WITH_PASSAGE else ""
        if passage is None:
            return False
        note = (
            click.prompt("A note, or enter", "", show_default=False) if verdict in ADVERSE else ""
        )
        self.given[task] = task.review(
            verdict, self._by, is_model=False, passage=passage, note=note
        )
        return True

    def _step_from(self, task: Task) -> int | None:
        """How far to move on, or None to stop."""
        screens, at = self._screens(task), 0
        while True:
            more = f"({at + 1} of {count(len(screens), 'screen')})"
            self._show([*self._head(task), *screens[at], more, _KEYS])
            key = click.getchar()
            if key == " " or (key in _VERDICTS and self._judge(task, _VERDICTS[key])):
                return 1
            if key in ("b", "q"):
                return -1 if key == "b" else None
            if key == "m":
                at = (at + 1) % len(screens)
            for copy in task.copies if key == "p" else ():
                click.launch(task.workspace.location(copy.path))

    def run(self) -> None:
        at = 0
        while at < len(self._tasks) and (step := self._step_from(self._tasks[at])) is not None:
            at = max(at + step, 0)
