"""`review`, through a real pseudo-terminal."""

import json
import os
import select
import subprocess

from tests.paper import write
from tests.project import COMMAND, posix_only


class Terminal:
    def __init__(self, project):
        self._own, theirs = os.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, "review", "--by", "Reader"],
            cwd=project.root,
            env=os.environ | {"NO_COLOR": "", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        os.close(theirs)

    def read_until(self, words):
        shown = b""
        while words.encode() not in shown:
            assert select.select([self._own], [], [], 60)[0], shown
            shown += os.read(self._own, 65536)
        return shown.decode()

    def press(self, key, then):
        import termios

        # A key that comes before the program listens is thrown away.
        while len(key) == 1 and termios.tcgetattr(self._own)[3] & termios.ICANON:
            select.select([], [], [], 0.01)
        os.write(self._own, key.encode())
        return self.read_until(then)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._own)


def saved(project):
    lines = map(json.loads, project.read("reviews.jsonl").splitlines()[1:])
    return sorted((line["verdict"], line.get("passage"), line.get("note")) for line in lines)


@posix_only
def test_a_person_judges_skips_goes_back_and_stops(paper, request):
    write(paper, "Twelve jars were weighed [@rye].", "Comets have tails [@rye].", "It sank [@rye].")
    request.addfinalizer((terminal := Terminal(paper)).close)
    assert "3 of 3 left" in terminal.read_until("q quit")
    terminal.press(" ", "q quit")
    screen = terminal.press(" ", "q quit")
    assert "Twelve jars were weighed" in screen and "\x1b[1mweighed" in screen
    assert "1 We " in terminal.press("s", "b back")
    assert "1 review saved, 2 left." in terminal.press("1", "left.")
    assert terminal.process.wait(60) == 0
    assert saved(paper) == [("supported", "We weighed twelve jars.", None)]

    request.addfinalizer((terminal := Terminal(paper)).close)
    terminal.read_until("q quit")
    terminal.press("n", "A note")
    assert "1 of 2 left" in terminal.press("Not there.\n", "q quit")
    assert ("not-found", None, "Not there.") in saved(paper)
    assert "You said: not found" in terminal.press("b", "q quit")
    terminal.press("u", "q quit")
    assert "1 review saved, 1 left." in terminal.press("q", "left.")
    assert [verdict for verdict, *_ in saved(paper)] == ["supported", "unclear"]


def test_without_a_terminal_it_names_the_other_commands(paper):
    assert "review list" in paper.cli("review", status=2).output
