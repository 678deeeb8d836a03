"""A local server that stands in for the scholarly services, through BRENNER_LINT_MIRROR."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

CROSSREF = "/api.crossref.org/works/"
PUBMED = "/eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi?db=pubmed"
EUROPE = "/www.ebi.ac.uk/europepmc/webservices/rest/"
HANDLES = "/doi.org/api/handles/"
SEARCHES = {
    "Crossref": "/api.crossref.org/works?",
    "OpenAlex": "/api.openalex.org/works?",
    "DBLP": "/dblp.org/search/",
    "Europe PMC": f"{EUROPE}search?query=TITLE",
    "arXiv": "/export.arxiv.org/api/query?search_query",
}
TITLE = "Succession in young rye cultures"


def answer(body="", status=200, length=None, **headers):
    def send(handler):
        content = body if isinstance(body, str | bytes) else json.dumps(body)
        content = content.encode() if isinstance(content, str) else content
        handler.send_response(status)
        for name, value in {"content_length": length or len(content), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return send


def work(title=TITLE, **more):
    authors = [{"family": "Example", "given": "Ann"}]
    issued = {"date-parts": [[2020, 3]]}
    return answer({"message": {"title": [title], "author": authors, "issued": issued, **more}})


def pubmed(*pmids, extra="", ids=""):
    articles = "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
        f"<ArticleTitle>{TITLE}.</ArticleTitle>"
        "<Abstract><AbstractText>Each jar held 10<sup>7</sup> cells by day three.</AbstractText>"
        "</Abstract><AuthorList><Author><LastName>Example</LastName></Author></AuthorList>"
        f"</Article>{extra}</MedlineCitation>"
        f"<PubmedData><ArticleIdList>{ids}</ArticleIdList></PubmedData></PubmedArticle>"
        for pmid in pmids
    )
    return answer(f"<PubmedArticleSet>{articles}</PubmedArticleSet>")


def results(service, *works):
    """A service's answer to a search. Each work is a title, whole names, and a DOI."""

    def listed(shape):
        return [shape(title, [name.split() for name in names], doi) for title, names, doi in works]

    def crossref(title, names, doi):
        people = [{"given": given, "family": family} for given, family in names]
        return {"DOI": doi, "title": [title], "author": people, "issued": {"date-parts": [[2020]]}}

    def openalex(title, names, doi):
        people = [{"author": {"display_name": " ".join(name)}} for name in names]
        return {"doi": f"https://doi.org/{doi}", "title": title, "authorships": people}

    def dblp(title, names, doi):
        people = [{"text": f"{' '.join(name)} 0001"} for name in names]
        authors = {"author": people if people[1:] else people[0]}
        return {"info": {"title": f"{title}.", "authors": authors, "doi": doi.upper()}}

    def europe(title, names, doi):
        people = ", ".join(f"{family} {given[0]}" for given, family in names)
        return {"title": f"{title}.", "authorString": f"{people}.", "doi": doi}

    def arxiv(title, names, _):
        people = "".join(f"<author><name>{' '.join(name)}</name></author>" for name in names)
        return f"<entry><id>arxiv.org/abs/2001.00001v1</id><title>{title}</title>{people}</entry>"

    bodies = {
        "Crossref": {"message": {"items": listed(crossref)}},
        "OpenAlex": {"results": listed(openalex)},
        "DBLP": {"result": {"hits": {"@total": "1", "hit": listed(dblp)}}},
        "Europe PMC": {"resultList": {"result": listed(europe)}},
        "arXiv": f"<feed>{''.join(listed(arxiv))}</feed>",
    }
    pace = {"x_rate_limit_limit": 1000, "x_rate_limit_interval": "1s"}
    return answer(bodies[service], **pace)


class Mirror:
    """Each route is the start of a path, and its answers in turn. The last one repeats."""

    def __init__(self):
        self.routes = {HANDLES: [answer({"responseCode": 100}, 404)]}
        self.asked = []
        self.times = []
        mirror = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                mirror.asked.append(path := unquote(self.path))
                mirror.times.append(time.monotonic())
                start = max(filter(path.startswith, mirror.routes), key=len, default=None)
                answers = mirror.routes.get(start, [answer("Resource not found.", 404)])
                (answers.pop(0) if answers[1:] else answers[0])(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def on(self, start, *answers):
        self.routes[start] = list(answers)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
