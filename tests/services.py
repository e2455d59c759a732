"""One server on loopback that imitates each service's documented replies, and can be told to fail.

Every service lies under a path of its own name. They all list `works`, which a test may change between runs.
"""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit
from xml.sax.saxutils import escape

from bibsite.config.sync import Services

ORCID = "0000-0002-1825-0097"  # ORCID's own example of a fictitious researcher
LOGIN_PAGE = "<!DOCTYPE html><html><body>Are you human?</body></html>"
OAI = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>{}</responseDate>{}</OAI-PMH>'


@dataclass
class Paper:
    number: int
    title: str
    year: int = 2024
    openalex: dict = field(default_factory=dict)  # the fields that differ from the usual ones

    @property
    def doi(self):
        return f"10.5555/reed.{self.number}"


def papers(count):
    return [Paper(number, f"Reeds of lake {number}") for number in range(1, count + 1)]


@dataclass
class Reply:
    body: str | bytes | dict | list = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    missing: int = 0  # bytes that are promised and never sent
    silent: bool = False


@dataclass
class Request:
    path: str
    query: dict
    headers: dict


class Web(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.works = papers(3)
        self.collections = [{"key": "FENS", "name": "Fens", "parentCollection": False}]  # Zotero's
        self.filed = {1: ["FENS"]}  # the collections of each work
        self.children = []  # Zotero's notes and attachments
        self.requests = []
        self.files = {}  # a reply for each path
        self.script = []  # replies for the next requests; None lets one through
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that has seen enough hangs up."""

    @property
    def settings(self):
        names = (name for name in Services.__struct_fields__ if isinstance(getattr(Services(), name), str))
        return "[services]\n" + "".join(f'{name} = "{self.url}/{name}"\n' for name in names)

    def reply(self, request):
        self.requests.append(request)
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        if request.path in self.files:
            return self.files[request.path]
        _, service, *rest = request.path.split("/", 2)
        answer = getattr(self, f"_{service}", None)
        return (answer and answer("".join(rest), request.query, request.headers)) or Reply(status=404)

    @property
    def _tick(self):
        """A volatile value: it differs in every answer."""
        return len(self.requests)

    def _orcid(self, path, query, headers):
        assert headers["Accept"] == "application/vnd.orcid+json"
        if path == f"{ORCID}/person":
            return Reply({"name": {"given-names": {"value": "Ada"}, "family-name": {"value": "Example"}}})
        if path.endswith("/works"):
            return Reply({"group": [{"work-summary": [{"put-code": paper.number}]} for paper in self.works]})
        codes = path.rpartition("/")[2].split(",")
        if len(codes) > 100:
            return Reply({"error-code": 9042}, 400)
        return Reply({"bulk": [{"work": self._orcid_work(p)} for p in self.works if str(p.number) in codes]})

    def _orcid_work(self, paper):
        doi = {"external-id-type": "doi", "external-id-value": paper.doi, "external-id-relationship": "self"}
        return {
            "put-code": paper.number,
            "last-modified-date": {"value": self._tick},
            "title": {"title": {"value": paper.title}},
            "type": "journal-article",
            "publication-date": {"year": {"value": str(paper.year)}},
            "external-ids": {"external-id": [doi]},
        }

    def _dblp(self, path, query, headers):
        wanted = [p for p in self.works if path in ("pid/12/3456.bib", f"rec/journals/reed/E{p.number}.bib")]
        entries = (
            f"@article{{DBLP:journals/reed/E{p.number},\n author = {{Ada Example}},\n title = {{{p.title}}},\n"
            f" year = {{{p.year}}},\n doi = {{{p.doi}}},\n timestamp = {{{self._tick}}}\n}}\n"
            for p in wanted
        )
        return wanted and Reply("\n".join(entries))

    def _openalex(self, path, query, headers):
        works = [self._openalex_work(paper) for paper in self.works]
        selected = lambda work: {key: work[key] for key in query.get("select", ",".join(work)).split(",")}  # noqa: E731
        if name := path.partition("/")[2].replace("doi:", ""):
            return next((Reply(selected(w)) for w in works if w["id"].endswith(name) or w["doi"].endswith(name)), None)
        field, _, values = query["filter"].partition(":")
        size = int(query["per_page"])
        if size > 100 or values.count("|") > 99 or "," in values or len(urlencode(query)) > 4000:
            return Reply({"error": "Invalid query parameters error.", "message": "Too much"}, 400)
        if field == "doi":
            works = [work for work in works if work["doi"].removeprefix("https://doi.org/") in values.split("|")]
        start = int(query["cursor"].replace("*", "0"))
        results = [selected(work | {"authorships": work["authorships"][:100]}) for work in works[start : start + size]]
        meta = {"count": len(works), "next_cursor": str(start + size) if results else None}
        return Reply({"meta": meta, "results": results, "group_by": []})

    def _openalex_work(self, paper):
        return {
            "id": f"https://openalex.org/W{paper.number}",
            "doi": f"https://doi.org/{paper.doi}",
            "title": paper.title,
            "type": "article",
            "publication_year": paper.year,
            "authorships": [{"author": {"display_name": "Ada Example"}}],
            "cited_by_count": self._tick,
            "is_retracted": False,
            "open_access": {"is_oa": False, "oa_status": "closed", "oa_url": None},
            "best_oa_location": None,
            "referenced_works": [],
            "updated_date": str(self._tick),
        } | paper.openalex

    def _inspire(self, path, query, headers):
        if path.startswith("orcid/"):
            return path.endswith(ORCID) and Reply({"id": "77", "metadata": {"control_number": 77}})
        size, page = int(query["size"]), int(query.get("page", 1))
        if size > 1000 or size * page > 10_000:
            return Reply({"status": 400, "message": "Maximum search page size of `1000` results exceeded."}, 400)
        works = self.works[(page - 1) * size : page * size]
        if query.get("format") != "bibtex":
            hits = [{"id": str(p.number), "metadata": {"control_number": p.number}} for p in works]
            return Reply({"hits": {"hits": hits, "total": len(self.works)}, "links": {}})
        return Reply(
            "\n".join(
                f'@article{{Example:{p.year}r{p.number},\n    author = "Example, Ada",\n    title = "{{{p.title}}}",\n'
                f'    doi = "{p.doi}",\n    year = "{p.year}"\n}}\n'
                for p in works
            )
        )

    def _hal(self, path, query, headers):
        assert (path, query["sort"]) == ("search/", "docid asc")
        start = int(query["cursorMark"].replace("*", "0"))
        docs = [
            {
                "docid": str(p.number),
                "label_bibtex": f"@article{{example:hal-{p.number:08},\n  TITLE = {{{{{p.title}}}}},\n"
                f"  AUTHOR = {{Example, Ada}},\n  YEAR = {{{p.year}}},\n  MONTH = Jun,\n  DOI = {{{p.doi}}},\n"
                f"  HAL_ID = {{hal-{p.number:08}}},\n  HAL_VERSION = {{v1}},\n}}\n",
            }
            for p in self.works[start : start + int(query["rows"])]
        ]
        response = {"numFound": len(self.works), "start": 0, "numFoundExact": True, "docs": docs}
        return Reply({"response": response, "nextCursorMark": str(start + len(docs))})

    def _arxiv(self, path, query, headers):
        found = [p for p in self.works if query.get("id_list") in (None, f"2401.{p.number:05}")]
        start = int(query.get("start", 0))
        entries = "".join(
            f"<entry><id>http://arxiv.org/abs/2401.{p.number:05}v1</id><published>{p.year}-01-02T00:00:00Z</published>"
            f"<title>{escape(p.title)}</title><author><name>Ada Example</name></author></entry>"
            for p in found[start : start + int(query.get("max_results", 10))]
        )
        return Reply(arxiv_feed(entries, len(found), self._tick))

    def _zenodo(self, path, query, headers):
        records = [
            {
                "id": p.number,
                "doi": p.doi,
                "stats": {"views": self._tick},
                "owners": [{"id": "7"}],
                "metadata": {
                    "title": p.title,
                    "publication_date": f"{p.year}-01-02",
                    "creators": [{"name": "Example, Ada"}],
                    "resource_type": {"type": "dataset"},
                },
            }
            for p in self.works
        ]
        if path != "api/records":
            return next((Reply(record) for record in records if path == f"api/records/{record['id']}"), None)
        size, page = int(query["size"]), int(query["page"])
        if size > (100 if "Authorization" in headers else 25):
            return Reply(status=400)
        return Reply({"hits": {"total": len(records), "hits": records[(page - 1) * size : page * size]}})

    def _zotero(self, path, query, headers):
        assert headers["Zotero-API-Version"] == "3"
        if path.endswith("/collections"):
            library = {"type": "group", "id": 77}
            folders = [
                {"key": d["key"], "version": self._tick, "library": library, "data": d} for d in self.collections
            ]
            return Reply(folders, headers={"Total-Results": str(len(folders))})
        if path.endswith("/items"):
            tagged = [
                {"key": d["key"], "library": {}, "data": d} for d in self.children if {"tag": query["tag"]} in d["tags"]
            ]
            return Reply(tagged, headers={"Total-Results": str(len(tagged))})
        assert path.endswith("/items/top")
        creators = [{"creatorType": "author", "firstName": "Ada", "lastName": "Example"}]
        items = [
            {"key": f"K{p.number}", "itemType": "journalArticle", "title": p.title, "date": str(p.year), "DOI": p.doi}
            | {"creators": creators, "collections": self.filed.get(p.number, [])}
            for p in self.works
        ]
        items.append({"key": "NOTE", "itemType": "note", "note": "Do not tell the dean"})
        if collection := re.search(r"collections/(\w+)", path):
            items = [item for item in items if collection[1] in item.get("collections", ())]
        start = int(query["start"])
        page = [
            {
                "key": item["key"],
                "version": self._tick,
                "library": {"type": "group", "id": 77},
                "meta": {"createdByUser": {"username": "librarian"}},
                "data": item | {"version": self._tick},
            }
            for item in items[start : start + min(int(query["limit"]), 100)]
        ]
        return Reply(page, headers={"Total-Results": str(len(items))})

    def _oai(self, path, query, headers):
        verb, token = query["verb"], query.get("resumptionToken")
        if verb == "Identify":
            body = "<description><repositoryIdentifier>repo.example.org</repositoryIdentifier></description>"
        elif verb == "GetRecord":
            body = "".join(record for record in self._oai_records() if f">{query['identifier']}<" in record)
        elif token and len(query) > 2:
            return Reply(oai_error("badArgument"))
        elif not self.works:
            return Reply(oai_error("noRecordsMatch"))
        else:
            records, start = self._oai_records(), int(token.removeprefix("a&b=")) if token else 0
            following = f"a&amp;b={start + 50}" if start + 50 < len(records) else ""
            body = "".join(records[start : start + 50])
            body += f'<resumptionToken completeListSize="{len(records)}">{following}</resumptionToken>'
        return Reply(OAI.format(self._tick, f"<{verb}>{body}</{verb}>"))

    def _oai_records(self):
        deleted = '<record><header status="deleted"><identifier>oai:repo.example.org:0</identifier></header></record>'
        return [deleted] + [
            f"<record><header><identifier>oai:repo.example.org:20.500.5555/{p.number}</identifier>"
            f"<datestamp>{self._tick}</datestamp></header><metadata>"
            '<d:dc xmlns:d="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
            f"<dc:title>{escape(p.title)}</dc:title><dc:creator>Example, Ada</dc:creator><dc:date>{p.year}</dc:date>"
            f"<dc:identifier>https://hdl.handle.net/20.500.5555/{p.number}</dc:identifier></d:dc></metadata></record>"
            for p in self.works
        ]

    def _server(self, path, query, headers):
        """DSpace's own address for OAI-PMH."""
        return path == "oai/request" and self._oai(path, query, headers)

    def _handle(self, path, query, headers):
        if found := re.fullmatch(r"api/handles/(20\.500\.5555/\d+)", path):
            address = {"type": "URL", "data": {"format": "string", "value": f"{self.url}/handle/{found[1]}"}}
            return Reply({"responseCode": 1, "values": [address]})
        return path.startswith("20.500.5555/") and Reply(LOGIN_PAGE)  # the item's page in the repository

    def _doi(self, path, query, headers):
        return any(p.doi == path.lower() for p in self.works) and redirect(f"{self.url}/agency/{path.lower()}")

    def _agency(self, path, query, headers):
        if "csl+json" not in headers["Accept"]:
            return Reply(status=406)
        paper = next(p for p in self.works if p.doi == path)
        return Reply(
            {
                "type": "journal-article",
                "DOI": paper.doi,
                "title": paper.title,
                "author": [{"given": "Ada", "family": "Example"}, {"given": "Ben", "family": "Sample"}],
                "container-title": "Reed Letters",
                "volume": "7",
                "issued": {"date-parts": [[paper.year]]},
                "reference-count": 0,
                "is-referenced-by-count": self._tick,
            }
        )

    def _pubmed(self, path, query, headers):
        if path == "esearch.fcgi":
            numbers = [p.number for p in self.works][: min(int(query.get("retmax", 20)), 9999)]
            return Reply(pubmed_search(len(self.works), numbers))
        articles = "".join(
            f"<PubmedArticle><MedlineCitation><PMID>{p.number}</PMID><Article><ArticleTitle>{escape(p.title)}"
            "</ArticleTitle><AuthorList><Author><LastName>Example</LastName><ForeName>Ada</ForeName><AffiliationInfo>"
            "<Affiliation>Reed Lab. ada@example.org</Affiliation></AffiliationInfo></Author></AuthorList></Article>"
            "</MedlineCitation></PubmedArticle>"
            for p in self.works
            if str(p.number) in query["id"].split(",")
        )
        return Reply(f'<?xml version="1.0"?>\n<PubmedArticleSet>{articles}</PubmedArticleSet>')


def redirect(url):
    return Reply(status=302, headers={"Location": url})


def oai_error(code):
    return OAI.format(0, f'<error code="{code}">Sorry</error>')


def pubmed_search(count, numbers=(), errors=""):
    return (
        '<?xml version="1.0" encoding="UTF-8" ?>\n<!DOCTYPE eSearchResult PUBLIC "-//NLM//DTD esearch 20060628//EN"'
        f' "esearch.dtd">\n<eSearchResult><Count>{count}</Count><RetMax>{len(numbers)}</RetMax><RetStart>0</RetStart>'
        f"<IdList>{''.join(f'<Id>{number}</Id>' for number in numbers)}</IdList><TranslationSet/>{errors}"
        "</eSearchResult>"
    )


def arxiv_feed(entries, total, updated=0):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><updated>{updated}</updated>'
        f'<o:totalResults xmlns:o="http://a9.com/-/spec/opensearch/1.1/">{total}</o:totalResults>{entries}</feed>'
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        reply = self.server.reply(Request(unquote(url.path), dict(parse_qsl(url.query)), dict(self.headers)))
        if reply.silent:
            self.server.closing.wait(10)
            return
        body = json.dumps(reply.body) if isinstance(reply.body, dict | list) else reply.body
        body = body.encode() if isinstance(body, str) else body
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(body) + reply.missing), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
