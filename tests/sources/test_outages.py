"""Whatever the services answer, `sources fetch` loses no fact and no copy."""

import contextlib
import random
import threading
import time

import pytest

from brenner_lint.authoring import fetching
from brenner_lint.sources.services import client
from tests.copies import drawn, lines
from tests.mirror import CROSSREF, EUROPE, PUBMED, SEARCHES, TITLE, answer, pubmed, results, work
from tests.sources.test_fetch import IN_PMC, RETRACTION, SAYING, fetch, locked
from tests.sources.test_search import RETRACTED, RYE, entry, write

PDF = drawn(lines(SAYING))
PREPRINT = f"<feed><entry><id>arxiv.org/abs/2001.00001</id><title>{TITLE}</title></entry></feed>"
SOUND = {
    CROSSREF: work(abstract=SAYING, **RETRACTED),
    f"{EUROPE}search?query=DOI": answer(IN_PMC),
    f"{EUROPE}PMC5/": answer(f"<article><body><p>{SAYING}</p></body></article>"),
    PUBMED: pubmed(77, extra=RETRACTION),
    "/export.arxiv.org/api/query?id_list": answer(PREPRINT),
    "/arxiv.org/pdf/": answer(PDF),
    "/example.org/page": answer(f"<p>{SAYING}</p>", content_type="text/html"),
    "/example.org/a.pdf": answer(PDF),
    **{route: results(service, RYE) for service, route in SEARCHES.items()},
}
FAILURES = [
    *(answer("No.", status, retry_after=0) for status in (403, 404, 406, 429, 500, 503)),
    *(answer(f"<p>{words}</p>", content_type="text/html") for words in ("Wait.", "Menu " * 300)),
    *(answer('{"message": {"ti', length=500), answer("{}"), answer(PDF[:300]), answer("")),
    lambda _: threading.Event().wait(0.6),
]


def facts(project):
    """All that the lock says, but for when it was said."""
    return {
        (id, key, str(item))
        for id, line in locked(project).items()
        for key, value in line.items()
        for item in (value if isinstance(value, list) else [value])
        if key not in ("checked", "pending")
    }


@pytest.mark.parametrize("seed", range(6))
def test_random_failures_lose_nothing(empty, mirror, monkeypatch, seed):
    monkeypatch.setattr(client.time, "sleep", lambda seconds, sleep=time.sleep: sleep(seconds / 50))
    rng = random.Random(seed)
    mirror.on("/doi.org/", answer({"responseCode": 1}))
    write(
        empty,
        entry(),
        entry("a", more="doi={10.5555/rye}"),
        entry("b", more="eprint={2001.00001}"),
        entry("c", title="", more="url={https://example.org/page}"),
        entry("d", title="", more="url={https://example.org/a.pdf}"),
    )

    def fetch_with(share_failing):
        for route, sound in SOUND.items():
            turns = (rng.choice(FAILURES) if rng.random() < share_failing else sound for _ in "abc")
            mirror.on(route, *turns)
        with contextlib.chdir(empty.root):
            fetching.fetch([], fetching.Options(refresh=True), lambda *_: None)

    fetch_with(0)
    known, rules = facts(empty), empty.rules()
    assert (rules.count("source/retracted"), empty.check().quotes.verified) == (2, 5)
    monkeypatch.setattr(client, "_SILENCE_SECONDS", 0.3)
    for _ in range(4):
        fetch_with(0.7)
        assert facts(empty) >= known
        assert (empty.rules(), empty.check().quotes.verified) == (rules, 5)


def test_an_answer_that_a_service_should_add_to_is_kept_and_asked_for_again(empty, mirror):
    write(empty, entry(more="doi={10.5555/rye}"))
    mirror.on(CROSSREF, work(**RETRACTED))
    mirror.on(EUROPE, answer(status=403))
    fetch(empty, "--no-copies", status=1)
    assert "source/retracted" in empty.rules()
    mirror.on(EUROPE, answer(IN_PMC))
    mirror.on(PUBMED, pubmed(77))
    fetch(empty, "--no-copies")
    line = locked(empty)["doi:10.5555/rye"]
    assert ("pmid:77" in line["same_as"], "pending" in line) == (True, False)


@pytest.mark.parametrize(
    ("more", "rules"),
    [
        ({"issued": {"date-parts": [[2017]]}, "published-print": {"date-parts": [[2020]]}}, []),
        ({"title": "Sukzession bei jungem Roggen", "original-title": [TITLE]}, []),
        ({"title": "Succession in &lt;i&gt;young&lt;/i&gt; rye cultures"}, []),
        ({"title": f"RETRACTED ARTICLE: {TITLE}"}, ["source/retracted"]),
        ({"updated-by": [{"type": "removal"}]}, ["source/retracted"]),
    ],
)
def test_the_forms_in_which_crossref_answers(empty, mirror, more, rules):
    write(empty, entry(author="Example, Ann", more="doi={10.5555/rye}"))
    mirror.on(CROSSREF, work(**more))
    fetch(empty, "--no-copies")
    assert empty.rules() == rules


def test_a_word_of_the_works_own_title_admits_no_retraction(empty, mirror):
    title = "Clot retraction in young rye"
    write(empty, entry(title=title, author="Example, Ann", more="doi={10.5555/rye}"))
    mirror.on(CROSSREF, work(title, **RETRACTED))
    fetch(empty, "--no-copies")
    assert empty.rules() == ["source/retracted"]
    empty.replace("a.md", "They say", "In a paper since retracted, they say")
    assert empty.rules() == []


def test_the_cited_version_of_an_old_preprint(empty, mirror):
    write(empty, entry(more="eprint={math.GT/0309136v1}"))
    mirror.on("/export.arxiv.org/", answer(status=406, retry_after=0))
    titled = {"data": {"attributes": {"titles": [{"title": TITLE}]}}}
    mirror.on("/api.datacite.org/dois/10.48550/arxiv.math/0309136", answer(titled))
    mirror.on("/arxiv.org/pdf/math/0309136v1", answer(PDF))
    with pytest.MonkeyPatch.context() as patch, contextlib.chdir(empty.root):
        patch.setattr(client.time, "sleep", lambda _: None)
        fetching.fetch([], fetching.Options(), lambda *_: None)
    assert (empty.rules(), empty.check().quotes.verified) == ([], 1)
