"""Invented works of every kind, for the writers and the styles."""

from bibsite import names
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Work
from bibsite.text import markup


def credits(*written):
    return tuple(names.organisation(name[1:-1]) if name[0] == "{" else names.parse(name) for name in written)


def work(type="article-journal", title="Reeds of the north", authors=("Voss, Ida",), doi="", **fields):
    defaults = {"slug": "reeds", "key": "reeds", "issued": Date(2020)}
    defaults["identifiers"] = (Identifier("doi", doi),) if doi else ()
    for role in ("editors", "translators"):
        fields[role] = credits(*fields.get(role, ()))
    return Work(type=type, title=markup.parse(title), authors=credits(*authors), **defaults | fields)


def crowd(size):
    return tuple(f"Member{chr(97 + n // 26 % 26)}{chr(97 + n % 26)}, Ada" for n in range(size))


TWO = ("Voss, Ida Karin", "Brandt, Otis")
THREE = (*TWO, "Möwe, Jean-Luc")
DAY, MONTH = Date(2020, 3, 9), Date(2020, 10)
URL = "https://example.org/reeds"
PAPER = {"container_title": "Pond Letters", "volume": "7", "issue": "2", "pages": "123-129"}
PRESS = {"publisher": "Pond Press", "publisher_place": "Leeds"}
BOOK = {"container_title": "Handbook of Ponds", "pages": "3-19", **PRESS}
MEETING = {"event_title": "Wetland Days", "event_place": "Oslo"}
PROCEEDINGS = {"container_title": "Proceedings of Wetland Days", "pages": "3-19"}
ARXIV = {"identifiers": (Identifier("arxiv", "2101.99999"),)}

KINDS = {
    "article": work(authors=THREE, doi="10.5555/reeds", **PAPER),
    "article with a day and a link": work(authors=TWO, issued=DAY, url=URL, **PAPER),
    "article with a month": work(issued=MONTH, **PAPER),
    "article with a volume alone": work(container_title="Pond Letters", volume="7", pages="1101-1108", issued=MONTH),
    "article with an issue alone": work(container_title="Pond Letters", issue="2", pages="100-104"),
    "article with one page": work(container_title="Pond Letters", volume="7", pages="e1042"),
    "article with a journal alone": work(container_title="Pond Letters"),
    "article with pages alone": work(container_title="Pond Letters", pages="71-72"),
    "article with no journal": work(),
    "article in an abbreviated journal": work(container_short="Pond Lett.", **PAPER),
    "article with a publisher": work(**PAPER, **PRESS),
    "undated": work(issued=None, **PAPER),
    "in press": work(issued=None, status="in press", container_title="Pond Letters"),
    "forthcoming with a year": work(status="forthcoming", container_title="Pond Letters"),
    "question": work(title="Do reeds sleep? A study of <i>Lemna minor</i> in pH-neutral ponds", **PAPER),
    "title that asks": work(title="Reeds: are they “grass”?", **PAPER),
    "title in German": work(title="Schilf im hohen Norden", language="de", **PAPER),
    "particles": work(authors=("de Marn, Tilde", "Quill, Jr., Sam", "van der Berg, P. J."), **PAPER),
    "organisation": work(authors=("{Moss Trust}",), **PAPER),
    "organisation and person": work(authors=("{Moss Trust}", "Voss, Ida"), **PAPER),
    "six authors": work(authors=crowd(6), **PAPER),
    "seven authors": work(authors=crowd(7), **PAPER),
    "twenty authors": work(authors=crowd(20), **PAPER),
    "twenty-one authors": work(authors=crowd(21), **PAPER),
    "anonymous": work(authors=(), **PAPER),
    "magazine": work("article-magazine", issued=DAY, **PAPER),
    "newspaper": work("article-newspaper", issued=DAY, container_title="The Fen Times", pages="4", url=URL),
    "review": work("review-book", **PAPER),
    "preprint": work("article", container_title="arXiv", issued=DAY, **ARXIV),
    "preprint with a publisher": work("article", publisher="PondRxiv", doi="10.5555/reeds"),
    "paper": work("paper-conference", authors=TWO, doi="10.5555/reeds", **PROCEEDINGS),
    "paper with editors": work("paper-conference", editors=TWO, issued=MONTH, url=URL, **PROCEEDINGS, **PRESS),
    "paper in a series": work("paper-conference", series="Pond Notes", volume="12", **PROCEEDINGS, **PRESS),
    "paper with a meeting": work("paper-conference", **PROCEEDINGS, **MEETING, **PRESS),
    "paper without proceedings": work("paper-conference", issued=DAY, **MEETING),
    "poster": work("speech", genre="Poster", issued=DAY, url=URL, **MEETING),
    "talk": work("speech", **MEETING),
    "book": work("book", **PRESS),
    "book in a second edition": work("book", edition="2", doi="10.5555/reeds", **PRESS),
    "book in a revised edition": work("book", edition="Revised", **PRESS),
    "volume": work("book", volume="3", **PRESS),
    "book in a series": work("book", series="Pond Notes", series_number="12", **PRESS),
    "edited book": work("book", authors=(), editors=TWO, **PRESS),
    "book with an editor": work("book", editors=("Quill, Sam",), **PRESS),
    "translation": work("book", translators=("Quill, Sam",), original_date=Date(1901), **PRESS),
    "anonymous book": work("book", authors=(), **PRESS),
    "chapter": work("chapter", editors=("Quill, Sam",), **BOOK),
    "chapter of a volume": work("chapter", editors=THREE, edition="3", volume="2", doi="10.5555/reeds", **BOOK),
    "chapter without editors": work("chapter", **BOOK),
    "entry": work("entry-encyclopedia", editors=TWO, **BOOK),
    "thesis": work("thesis", genre="PhD thesis", publisher="Fen University", publisher_place="Ely", issued=MONTH),
    "thesis online": work("thesis", genre="Master's thesis", publisher="Fen University", url=URL),
    "report": work("report", number="TR-7", genre="Technical report", issued=MONTH, **PRESS),
    "report with a number alone": work("report", number="7", doi="10.5555/reeds", **PRESS),
    "plain report": work("report", publisher="Zenodo", issued=DAY, doi="10.5555/reeds"),
    "standard": work("standard", number="PS 42", **PRESS),
    "patent": work("patent", number="US 1,234,567", issued=DAY),
    "dataset": work("dataset", version="1.2", publisher="Zenodo", issued=DAY, doi="10.5555/reeds"),
    "software": work("software", version="1.2", publisher="Zenodo", issued=DAY, url=URL),
    "web page": work("webpage", container_title="Pond Watch", issued=DAY, url=URL),
    "blog post": work("post-weblog", container_title="Pond Watch", issued=DAY, url=URL),
    "manuscript": work("manuscript"),
    "film": work("motion_picture", publisher="Fen Films", issued=DAY),
    "figure": work("graphic", publisher="Zenodo", doi="10.5555/reeds"),
    "map": work("map", **PRESS),
    "document": work("document", url=URL),
}
