"""What a query finds, and in which order."""

import json
from urllib.parse import quote

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import lab as laboratory
from bibsite import build
from bibsite.model import CitationCount


def work(title, authors="Sato, Ren", year=2010, **more):
    names = [dict(zip(("family", "given"), name.split(", "), strict=True)) for name in authors.split("; ")]
    return {"type": "article-journal", "title": title, "author": names, "issued": {"date-parts": [[year]]}} | more


SICI = "10.5555/(SICI)1234-5678(199901)1:2<3::AID-X4>3.0.CO;2-#"
LONG = f"{'Much was counted. ' * 20}Then a bittern flew up. {'More was counted. ' * 20}"
WORKS = {
    "brunnen": work("Brunnen", year=2020, language="de"),
    "brunner": work("Der Bär", "Brunner, Urs", language="de"),
    "books": work("Books", year=2020),
    "brooks": work("Tidal creeks", "Brooks, Ada", URL="https://example.org/find?q=tidal%20creeks&at=1"),
    "fisher": work("Eel ladders", "Fisher, Tom", 2001),
    "fischer": work("Otter holts", "Fischer, Uta", 2021),
    "müller": work("Alder carr", "Müller, Jan"),
    "mueller": work("Willow scrub", "Mueller, Kai", 2002),
    "voss": work(
        "Sedge growth in drained fens: a long view",
        "Voss, Ida; Brandt, Otis; Okafor, Nneka",
        2022,
        DOI="10.5555/s4158-022-26",
        volume="41",
        issue="7",
        page="305-319",
        **{"container-title": "Mire Letters"},
    ),
    "second": work("Growth of sedge", "Lund, Eva; Voss, Ida", 2022, keyword="mire letters, peat bog"),
    "earlier": work("Bog and peat near Basel", "Voss, Ida", 2012, URL="https://www.example.org/item?id=77"),
    "bog": work("A peat bog", year=2013, abstract=LONG, DOI=SICI),
    "apart": work("Cores", year=2014, abstract="The bog holds peat.", note="With a foldout chart."),
    "within": work("Pollen", year=2015, abstract="Taken from a peat bog.", DOI="10.48550/arXiv.1901.00042"),
    "γ": work("Bursts of γ rays", page="2022-2031"),
    "gamma": work("Gamma radiation", **{"collection-title": "Fen Studies", "collection-number": "83"}),
    "c++": work("Models in C++", DOI="10.5555/book"),
    "c": work("Models in C", DOI="10.5555/book.2"),
    "borrowing": work("Lexical borrowing", language="en"),
    "borrowings": work("Norse borrowings"),
    "burrowing": work("Burrowing voles"),
    "häuser": work("Häuser am Rhein", language="de"),
    "gift": work("Gift im Wasser", language="de"),
    "gifts": work("Gifts of the marsh", language="en"),
    "болота": work("Болота севера"),
    "الكتاب": work("الكتاب الأول", language="ar"),
    "كتاب": work("كتاب النبات", language="ar"),
    "kim1": work("Reed warblers", "Kim, Min"),
    "kim2": work("Salt pans", "Kim, Min"),
    "edited": work("Crowds", "; ".join(f"Name{chr(97 + n // 9)}{chr(97 + n % 9)}x, Al" for n in range(60))),
}
WORKS["kim1"]["author"][0]["ORCID"] = "0000-0002-1825-0097"
WORKS["kim2"]["author"][0]["ORCID"] = "0000-0001-5109-3700"
WORKS["edited"] |= {
    "type": "chapter",
    "container-title": "Essays",
    "editor": [{"family": "Quill", "given": "Edda"}, {"family": "Voss", "given": "Ida"}],
}
NOTE = "---\ndoi: 10.5555/book.2\n---\nPraised for its *woodcuts*."

# A list is the order of the results; a set leaves it open.
QUERIES = {
    "Broks": ["brooks", "books"],
    "Brunne": ["brunner", "brunnen"],
    "Baer": ["brunner"],
    "Fisher": ["fisher", "fischer"],
    "Mueller": ["mueller", "müller"],
    "Müller": ["müller", "mueller"],
    '"Fisher"': ["fisher"],
    "DOI 10.5555/s4158-022-26": ["voss"],
    "doi: 10.5555/S4158-022-26.": ["voss"],
    "https://doi.org/10.5555%2Fs4158-022-26": ["voss"],
    "https://journals.example.org/doi/full/10.5555/s4158-022-26?af=R#top": ["voss"],
    "https://journals.example.org/content/10.5555/s4158-022-26v1.full.pdf": ["voss"],
    "https://www.example.com/articles/s4158-022-26": ["voss"],
    "https://proxy.example.org/login?url=https%3A%2F%2Fdoi.org%2F10.5555%2Fs4158-022-26&x=1": ["voss"],
    SICI: ["bog"],
    "https://doi.org/" + quote(SICI, safe="/:;()"): ["bog"],
    "http://example.org/item?id=77&utm_source=x": ["earlier"],
    "http://example.org/item?id=78": [],
    "https://example.org/find?q=tidal%20creeks&at=1": ["brooks"],
    "https://example.org/find?q=tidal%20flats&at=1": [],
    "10.5555/book": ["c++"],
    "10.5555/book.3": [],
    "arXiv 1901.00042": ["within"],
    "arXiv:1901.00042v3": ["within"],
    "https://arxiv.org/abs/1901.00042?context=cs": ["within"],
    "https://orcid.org/0000-0002-1825-0097": ["kim1"],
    "Voss et al. 2022": ["voss", "second"],
    "(Voss et al., 2022a)": ["voss", "second"],
    "Voss and others 2022": ["voss", "second"],
    "(Voss 2022a, p. 12)": ["voss", "second"],
    "Voss 2022: 45–47": ["voss", "second"],
    "Voss (Hrsg.) 2022, 45 f.": ["voss", "second"],
    "Voss 2022, 2012": [],
    "Mire Lett. 41 (2022) 7, 305": ["voss"],
    "Mire Letters, vol. 41, no. 7, pp. 305-319": ["voss"],
    "Mire Lett. 41 (2022) 905": [],
    "bursts 2022": [],
    "Fen Studies 83": ["gamma"],
    "arXiv:1901.00042v2 [hep-ph]": ["within"],
    "arXiv preprint arXiv:1901.00042": ["within"],
    "gamma": ["gamma", "γ"],
    "γ": ["γ", "gamma"],
    '"γ"': ["γ"],
    "Voss and Brandt": ["voss"],
    "Voss & Brandt (2022)": ["voss"],
    "Voss, I., Brandt, O., & Okafor, N. (2022). Sedge growth in drained fens. Mire Lett., 4(2), 3–9.": ["voss"],
    "I. Voss et al., “Sedge growth in drained fens: a long view,” vol. 4, pp. 3-9, 2022.": ["voss"],
    "Anon. (1999). Quite another title. Retrieved from https://doi.org/10.5555/book": ["c++"],
    "Voss, I. (2022). Herons of the eastern lakes. Mire Letters, 4(2), 3–9.": [],
    "C++": ["c++"],
    'models "c"': ["c"],
    "borrowings": ["borrowings", "borrowing"],
    "borrowing": ["borrowing", "borrowings", "burrowing"],
    "Haus": ["häuser"],
    "Häusern": ["häuser"],
    "gifted": ["gifts"],
    "болотами": ["болота"],
    "كتاب": ["كتاب", "الكتاب"],
    "الكتاب": ["الكتاب", "كتاب"],
    '"peat bog"': ["bog", "second", "within"],
    "„peat bog“": ["bog", "second", "within"],
    "»peat bog«": ["bog", "second", "within"],
    '"peat bog': {"bog", "second", "within", "earlier", "apart"},
    '"Ida Voss"': {"voss", "second", "earlier"},
    'author:"Voss, Ida"': {"voss", "second", "earlier"},
    '"Ida Brandt"': [],
    'peat -"peat bog"': ["earlier", "apart"],
    "voss -Basel": {"voss", "second"},
    "voss NOT Basel": {"voss", "second"},
    "voss -Base": {"voss", "second", "earlier"},
    "eel OR otter": {"fisher", "fischer"},
    "voss basel OR fens": {"voss", "earlier"},
    "(voss basel) OR eel": {"earlier", "fisher"},
    "voss -(basel OR fens)": ["second"],
    "eel OR": ["fisher"],
    "eel) (": ["fisher"],
    "title:peat": {"bog", "earlier"},
    "title:(eel OR voss)": ["fisher"],
    'venue:"mire letters"': ["voss"],
    "keyword:mire": ["second"],
    "author:voss year:2012": ["earlier"],
    "year:2013-2015": ["within", "apart", "bog"],
    "year:>2021 -author:lund": ["voss"],
    "foldout": ["apart"],
    "woodcuts": ["c"],
}
FOUND = """async (query) => {
  const answer = await bibsiteSearch.find(query);
  const works = await bibsiteSearch.ordered(answer.scores, "relevance", answer);
  return (await bibsiteSearch.citations(works)).map(([, , item]) => item.title);
}"""


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    items = [item | {"id": f"w{number}"} for number, item in enumerate(WORKS.values())]
    files = {"records/all.json": json.dumps(items), "records/note.md": NOTE}
    return (laboratory.site_of(tmp_path_factory.mktemp("queries"), files) / "index.html").as_uri()


def opened(page, address):
    page.goto(address)
    page.wait_for_selector(".filter")
    return page


@pytest.mark.firefox
def test_queries(page, index):
    opened(page, index)
    keys = {item["title"]: key for key, item in WORKS.items()}
    answers = {query: type(right)(map(keys.get, page.evaluate(FOUND, query))) for query, right in QUERIES.items()}
    assert answers == QUERIES


STATUSES = {
    "Fisher": "2 results (1 with similar spellings, listed last)",
    "Broks": "2 results (similar spellings)",
    "Voss, I. (2022). Sedge growth in drained fens. Unknown Press.": "1 result (closest to this reference)",
}


def test_a_loose_reading_is_named(page, index):
    opened(page, index)
    for query, status in STATUSES.items():
        page.fill("#search-box", query)
        expect(page.locator("#search-status")).to_have_text(status)


def test_similar_spellings_come_last_in_every_order(page, index):
    page.goto(index + "?q=fisher&sort=newest")
    expect(page.locator("#search-list :is(.title, .search-near)")).to_have_text(
        ["Eel ladders", "Similar spellings", "Otter holts"]
    )


def test_an_excerpt_is_the_words_around_the_hit(page, index):
    page.goto(index + "?q=bitterns")
    excerpt = page.locator(".search-excerpt")
    expect(excerpt).to_contain_text("counted. Then a bittern flew up. More")
    assert len(excerpt.inner_text()) < len(LONG) / 3


def test_the_author_filter_tells_namesakes_apart_has_editors_and_says_what_it_leaves_out(page, index):
    opened(page, index).click("[data-facet=author] summary")
    panel = page.locator("[data-facet=author]")
    expect(panel.locator("li")).to_have_count(40)
    panel.get_by_role("button", name="34 more").click()
    expect(panel.locator("li")).to_have_count(74)
    expect(panel.get_by_role("button")).to_be_hidden()
    expect(panel.locator("li", has_text="Ida Voss")).to_have_text("Ida Voss3")
    panel.get_by_label("Min Kim Salt pans").check()
    expect(page.locator("#search-list .title")).to_have_text(["Salt pans"])
    panel.get_by_label("Edda Quill (ed.)").check()
    expect(page.locator("#search-list .title")).to_have_count(2)


def test_results_sort_by_citations_where_there_are_counts(page, tmp_path, monkeypatch):
    counts = {"Books": 2, "Tidal creeks": 30, "Otter holts": 0}
    collate = build.collate

    def counted(work):
        count = counts.get(work.title.plain)
        return work if count is None else replace(work, citations=CitationCount(count, "OpenAlex", work.issued))

    def with_counts(*arguments):
        bibliography = collate(*arguments)
        return replace(bibliography, works=tuple(map(counted, bibliography.works)))

    monkeypatch.setattr(build, "collate", with_counts)
    items = [WORKS[key] | {"id": key} for key in ("books", "brooks", "fisher", "fischer")]
    site = laboratory.site_of(tmp_path, {"records/all.json": json.dumps(items)})
    opened(page, (site / "index.html").as_uri() + "?sort=oldest").select_option("#search-sort", label="Most cited")
    expect(page.locator("#search-list .title")).to_have_text(["Tidal creeks", "Books", "Otter holts", "Eel ladders"])


def test_the_editor_of_a_listed_book_is_not_credited_with_its_chapters(page, tmp_path):
    book = {"id": "book", "type": "book", "title": "Essays", "editor": WORKS["edited"]["editor"][:1]}
    site = laboratory.site_of(tmp_path, {"records/all.json": json.dumps([book, WORKS["edited"] | {"id": "chapter"}])})
    page.goto((site / "index.html").as_uri() + "?author=edda-quill")
    expect(page.locator("#search-list .title")).to_have_text(["Essays"])


def test_a_count_has_the_plural_form_of_the_sites_language(page, tmp_path):
    items = [work(f"{'Reed' if n < 2 else 'Rush'} bed {n}", year=2000 + n, id=f"w{n}") for n in range(7)]
    files = {
        "records/all.json": json.dumps(items),
        "bibsite.toml": 'language = "cs"',
        "templates/words/cs.toml": '[search]\nresults = "{count} výsledků"\nresults_few = "{count} výsledky"',
    }
    opened(page, (laboratory.site_of(tmp_path, files) / "index.html").as_uri())
    for query, status in {"reed": "2 výsledky", "rush": "5 výsledků"}.items():
        page.fill("#search-box", query)
        expect(page.locator("#search-status")).to_have_text(status)
