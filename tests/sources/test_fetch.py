"""`sources fetch`, against a local server."""

import json
import signal
import subprocess
import threading
from itertools import pairwise

import pytest

from brenner_lint.sources.services.addresses import is_public, looks_private, public_address
from tests.copies import drawn, lines
from tests.mirror import CROSSREF, EUROPE, HANDLES, PUBMED, TITLE, answer, pubmed, work
from tests.project import COMMAND, CONFIG, posix_only

DOI = "doi:10.5555/rye"
SAYING = "mould appeared in nine of the jars"
RETRACTION = '<CommentsCorrections RefType="RetractionIn"/>'
IN_PMC = {"resultList": {"result": [{"doi": "10.5555/RYE", "pmid": "77", "pmcid": "PMC5"}]}}


@pytest.fixture
def notes(empty, mirror):
    empty.write(CONFIG, "files: {document: [notes.md]}\n")
    cite(empty, DOI)
    return empty


def cite(project, *names):
    project.write("notes.md", "".join(f'They say "{SAYING}" ({name}).\n\n' for name in names))


def fetch(project, *flags, **options):
    return project.cli("sources", "fetch", *flags, **options).output


def locked(project):
    if not (project.root / "sources.lock").exists():
        return {}
    header, *rest = map(json.loads, project.read("sources.lock").splitlines())
    assert header["version"] == 1
    return {line["id"]: line for line in rest}


def test_a_fresh_clone_gets_a_lock_and_a_copy_and_a_second_run_asks_nothing(notes, mirror):
    cite(notes, DOI, "doi:10.5555/invented", "doi:10.5555/closed", "https://example.org/gone")
    mirror.on(CROSSREF + "10.5555/rye", work("Succession in <i>young</i> rye cultures"))
    mirror.on(CROSSREF + "10.5555/closed", work())
    mirror.on(EUROPE + "search", answer(IN_PMC))
    mirror.on(PUBMED, pubmed(77))
    mirror.on(EUROPE + "PMC5/", answer(f"<article><body><p>{SAYING}</p></body></article>"))
    notes.commit()
    assert "2 found, 1 not found, 0 retracted, 0 unreachable" in fetch(notes)
    assert list(locked(notes)) == ["doi:10.5555/closed", "doi:10.5555/invented", DOI]
    assert locked(notes)[DOI] | {"checked": ""} == {
        "id": DOI,
        "status": "found",
        "checked": "",
        "title": TITLE,
        "authors": ["Example"],
        "given_names": ["Ann"],
        "year": 2020,
        "same_as": ["pmcid:PMC5", "pmid:77"],
    }
    assert notes.git("status", "--porcelain").stdout == "?? sources.lock\n"
    assert (notes.rules(), notes.check().quotes.verified) == (["source/not-found"], 1)
    assert not any("mould" in path for path in mirror.asked)

    mirror.asked.clear()
    before = notes.contents()
    assert "3 already locked" in fetch(notes)
    assert (mirror.asked, notes.contents()) == ([], before)

    notes.git("clean", "-fdX")
    fetch(notes)
    assert notes.contents() == before


def test_pmids_go_in_one_request_and_an_abstract_is_a_partial_copy(notes, mirror):
    cite(notes, "PMID:1", "PMID:2", "PMID:3")
    mirror.on(PUBMED, pubmed(1, 2, extra=RETRACTION))
    shown = fetch(notes, env={"NCBI_API_KEY": "secret", "BRENNER_LINT_EMAIL": "a@example.org"})
    (request,) = mirror.asked
    assert all(part in request for part in ("id=1,2,3", "api_key=secret", "email=a@example.org"))
    assert "2 found, 1 not found, 2 retracted" in shown
    assert "10⁷ cells" in notes.read("sources/fetched/pmid_1.txt")
    assert notes.rules() == ["source/not-found", "source/retracted", "source/retracted"]


def test_datacite_a_bare_handle_and_a_short_doi(notes, mirror):
    notes.write("notes.md", "See doi:10.5555/data, doi:10.5555/bare and https://doi.org/10/abc.\n")
    titled = {"titles": [{"title": TITLE}], "creators": [{"name": "Lab"}], "publicationYear": 2021}
    alias = {"type": "HS_ALIAS", "data": {"value": "10.5555/DATA"}}
    mirror.on("/api.datacite.org/dois/10.5555/data", answer({"data": {"attributes": titled}}))
    mirror.on(HANDLES, answer({"responseCode": 1}))
    mirror.on(HANDLES + "10/abc", answer({"responseCode": 1, "values": [alias]}))
    assert "3 found" in fetch(notes, "--no-copies")
    short = locked(notes)["doi:10/abc"]
    assert (short["year"], short["same_as"]) == (2021, ["doi:10.5555/data"])
    assert not (notes.root / "sources").exists()


def test_a_preprint_and_a_pmc_article_bring_their_text(notes, mirror):
    cite(notes, "arXiv:2101.00001v2", "arXiv:2101.99999", "PMC555")
    entry = f"<entry><id>http://arxiv.org/abs/2101.00001v3</id><title>{TITLE}</title></entry>"
    article = f"<article><front><article-meta/></front><body><p>{SAYING}</p></body></article>"
    mirror.on("/export.arxiv.org/api/query", answer(f"<feed>{entry}</feed>"))
    mirror.on("/arxiv.org/pdf/2101.00001", answer(drawn(lines(SAYING))))
    mirror.on(
        PUBMED.replace("pubmed", "pmc"), answer(f"<pmc-articleset>{article}</pmc-articleset>")
    )
    assert "2 found, 1 not found" in fetch(notes)
    assert notes.check().quotes.verified == 2


@pytest.mark.parametrize(
    ("body", "filed"), [(drawn(lines(SAYING)), ".pdf"), ("<p>Log in", ".txt")], ids=["pdf", "login"]
)
def test_a_login_page_is_not_a_pdf(notes, mirror, body, filed):
    mirror.on(CROSSREF, work(abstract="<jats:p>About <jats:italic>rye</jats:italic>.</jats:p>"))
    mirror.on(
        "/api.unpaywall.org", answer({"best_oa_location": {"url_for_pdf": "https://example.org/a"}})
    )
    mirror.on("/example.org/a", answer(body, content_type="application/pdf"))
    fetch(notes, env={"BRENNER_LINT_EMAIL": "a@example.org"})
    assert [path.suffix for path in (notes.root / "sources/fetched").glob("doi*")] == [filed]


def test_a_page_is_filed_through_a_redirect_in_the_charset_of_its_header(notes, mirror):
    cite(notes, "https://example.org/old?a=1")
    page = f"<p>Café: {SAYING}.</p>".encode("cp1252")
    mirror.on("/example.org/old?a=1", answer(status=301, location="/new"))
    mirror.on("/example.org/new", answer(page, content_type="text/html; charset=windows-1252"))
    fetch(notes)
    assert "Café" in notes.read("sources/fetched/example.org_old_a=1.txt")
    assert (notes.check().quotes.verified, locked(notes)) == (1, {})


def test_a_429_is_retried_after_the_pause_that_it_asks_for(notes, mirror):
    mirror.on(CROSSREF, answer(status=429, retry_after=1), work())
    assert "1 found" in fetch(notes)
    assert mirror.times[1] - mirror.times[0] >= 1


def test_crossref_is_asked_no_faster_than_it_allows(notes, mirror):
    cite(notes, *(f"doi:10.5555/{name}" for name in "abc"))
    limit = {"x_rate_limit_limit": 2, "x_rate_limit_interval": "1s"}
    mirror.on(CROSSREF, answer({"message": {"title": [TITLE]}}, **limit))
    fetch(notes)
    times = [at for at, path in zip(mirror.times, mirror.asked, strict=True) if CROSSREF in path]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.5


OUTAGES = {
    "500": (CROSSREF, answer(status=500, retry_after=0), "HTTP 500"),
    "a long pause": (CROSSREF, answer(status=429, retry_after=3600), "pause of 3600 s"),
    "a refusal": (CROSSREF, answer(status=403), "HTTP 403"),
    "a cut reply": (CROSSREF, answer('{"message"', length=500), "no whole reply"),
    "a portal's page": (CROSSREF, answer("<html>Sign in to the wifi"), "cannot be read"),
    "another shape": (CROSSREF, answer({"message": [1]}), "cannot be read"),
    "a loop": (CROSSREF, answer(status=302, location="/works/again"), "redirected more than 5"),
    "a bare 404": (HANDLES, answer("Not Found", 404), "cannot be read"),
    "a handle's error": (HANDLES, answer({"responseCode": 2}), "cannot be read"),
}


@pytest.mark.parametrize("outage", OUTAGES)
def test_an_outage_is_named_and_leaves_the_old_line(notes, mirror, outage):
    route, reply, reason = OUTAGES[outage]
    notes.write(
        "sources.lock", before := f'{{"version": 1}}\n{{"id": "{DOI}", "status": "found"}}\n'
    )
    mirror.on(route, reply)
    shown = fetch(notes, "--refresh", status=1)
    assert f"unreachable   {DOI}: " in shown and reason in shown
    assert notes.read("sources.lock") == before


@pytest.mark.parametrize(
    "body", ["<PubmedArticleSet><PubmedArt", "<eFetchResult><ERROR/></eFetchResult>"]
)
def test_only_a_whole_reply_can_lack_a_pmid(notes, mirror, body):
    cite(notes, "PMID:1")
    mirror.on(PUBMED, answer(body))
    assert "secret" not in fetch(notes, status=1, env={"NCBI_API_KEY": "secret"})
    assert locked(notes) == {}


def test_check_finds_a_retraction_and_refresh_records_it_beside_unknown_keys(notes, mirror):
    mirror.on(CROSSREF, work())
    assert "it has no line" in fetch(notes, "--check", status=1)
    fetch(notes)
    notes.replace("sources.lock", '"year"', '"shelf": "B2", "year"')
    fetch(notes, "--check")
    before = notes.read("sources.lock")
    update = {"type": "retraction", "updated": {"date-parts": [[2024, 1, 9]]}}
    mirror.on(CROSSREF, work(**{"updated-by": [update]}))
    assert "retraction" in fetch(notes, "--check", status=1)
    assert notes.read("sources.lock") == before
    fetch(notes, "--refresh")
    assert locked(notes)[DOI]["shelf"] == "B2"
    assert notes.only().message == f"{DOI} was retracted (2024-01-09)"


def test_a_damaged_lock_is_left_as_it_is(notes, mirror):
    notes.write("sources.lock", '{"id": \n')
    assert "sources.lock:1" in fetch(notes, status=2)
    assert (notes.read("sources.lock"), mirror.asked) == ('{"id": \n', [])


@posix_only
def test_what_was_done_is_kept_after_ctrl_c(notes, mirror):
    cite(notes, DOI, "doi:10.5555/slow")
    reached, done = threading.Event(), threading.Event()
    mirror.on(CROSSREF, work())
    mirror.on(CROSSREF + "10.5555/slow", lambda _: (reached.set(), done.wait(60)))
    with subprocess.Popen(
        [*COMMAND, "sources", "fetch"],
        cwd=notes.root,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        assert reached.wait(60)
        running.send_signal(signal.SIGINT)
        assert b"Traceback" not in running.communicate()[1]
    done.set()
    assert (running.returncode, list(locked(notes))) == (130, [DOI])


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "fe80::1%eth0", "fd00::1", "::ffff:10.0.0.1"),
        *("64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_a_private_address_is_refused(address):
    assert not is_public(address)
    assert public_address(address) is None


def test_other_spellings_of_a_private_host_are_refused_and_public_ones_are_not():
    assert all(
        map(looks_private, ["localhost", "a.localhost.", "2130706433", "0x7f.1", "intranet"])
    )
    assert not any(map(looks_private, ["example.org", "8.8.8.8", "2001:4860:4860::8888"]))
