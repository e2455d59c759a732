"""Invented works of every kind, for the writers and the styles."""

from bibsite import names
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Work
from bibsite.text import BOLD, ITALIC, KEEP_CASE, MATH, SUBSCRIPT, SUPERSCRIPT, from_marked, markup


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
    "article with one page": work(container_title="Pond Letters", volume="7", pages="42"),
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

# Whatever means something to BibTeX, LaTeX, RIS, JSON, HTML, Markdown or a spreadsheet.
AWKWARD_WORDS = r"""reeds Lemna DNA pH Möwe Łódź and others 50% R&D #1 a_b x^2 ~ { } }{ \ \emph{x}
    \input{x} \end{document} $5 x<y > |
    " ' '' `` ` -- --- – “quoted” @article{x, ER - TY * ** [a](b) =1+1 + é ß , ; : ( ) .""".split()
FORMULAS = ("x^2", r"\Delta G", r"\mathcal{O}(N \log N)", "a<b", r"\{1, 2\}", r"5\%")
AWKWARD_NAMES = (
    *THREE,
    *(
        "de Marn, Tilde",
        "Quill, Jr., Sam",
        "Olmedo Varela, Rosa",
        "O'Fen, P. J.",
        "Ćosić, Łucja",
        "Strauß, İpek",
        "Plato",
    ),
    *("{Moss Trust}", "{Reed and Rush}", "{Fen, Bog & Co.}", "{R_2 100% Lab}"),
)


def awkward_words(chance, words):
    return " ".join(("Pond", *chance.choices(words, k=chance.randint(0, 4)), "life"))


def awkward_text(chance, words):
    def span():
        style = chance.choice((None, None, ITALIC, BOLD, SUBSCRIPT, SUPERSCRIPT, KEEP_CASE, MATH))
        if style == MATH:
            return MATH.around(chance.choice(FORMULAS))
        return style.around(awkward_words(chance, words)) if style else awkward_words(chance, words)

    return from_marked(" ".join(span() for _ in range(chance.randint(1, 4))))


def awkward(chance, key, words=AWKWARD_WORDS):
    """A work with every field that its type has in all three formats, full of signs that need escaping."""
    kind = chance.choice(("article-journal", "paper-conference", "chapter", "book", "report"))
    in_container = kind not in ("book", "report")
    doi = chance.choice(("10.5555/a_b", "10.5555/(sici)1-2<3::aid>3.0.co;2-#", "10.5555/Reed.7"))
    others = (Identifier("handle", "20.500.1/7"), Identifier("pmid", "123"), Identifier("pmcid", "PMC45"))
    return Work(
        slug=key,
        key=key,
        type=kind,
        title=awkward_text(chance, words),
        abstract=awkward_text(chance, words),
        note=awkward_text(chance, words),
        authors=credits(*chance.sample(AWKWARD_NAMES, chance.randint(1, 4))),
        more_authors=chance.random() < 0.2,
        editors=credits(*chance.sample(AWKWARD_NAMES, chance.randint(0, 2))),
        issued=chance.choice((Date(1999), DAY, MONTH)),
        container_title=awkward_words(chance, words) * in_container,
        pages=chance.choice(("3-19", "e1042", "xl-lxv", "S1-S4", "1-4, 9")) * in_container,
        volume=chance.choice(("", "7", "7B")),
        publisher=awkward_words(chance, words),
        keywords=tuple(chance.sample(("C#", "R&D", "reeds", "Fens, northern", "a_b"), chance.randint(0, 3))),
        language=chance.choice(("", "en", "de")),
        identifiers=(Identifier("doi", doi), *chance.sample(others, chance.randint(0, 2))),
        isbns=("978-0-306-40615-7",) * (kind == "book"),
        issns=("1234-5679",) * (kind == "article-journal"),
        url=chance.choice((URL, "https://example.org/~ida/a_b%20c?x=1&y=2#top")),
    )
