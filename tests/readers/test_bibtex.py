import pytest

from bibsite import readers
from bibsite.config.reading import Reading
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Licence, Link, Relation
from bibsite.names import Name
from support import read, read_one, write


def entry(fields, kind="article"):
    return read_one(f"@{kind}{{key, title = {{Reeds}}, {fields}}}")


def folder(tmp_path, files, **settings):
    write(tmp_path, files)
    problems = []
    records = readers.read(tmp_path, Reading(**settings), problems.append).records
    return {record.key: record for record in records}, problems


FIELDS = {
    "an article's number is its issue": ("article", "number = 2", {"issue": "2", "number": ""}),
    "anything in a journal's volume": ("misc", "journal = {Mire}, volume = 2", {"type": "article-journal"}),
    "not anything that names a journal": ("misc", "journal = {GitHub}", {"type": ""}),
    "a report's number is its own": ("techreport", "number = {TR-2}", {"type": "report", "number": "TR-2"}),
    "a book's title for its parts": ("book", "booktitle = {reeds}", {"container_title": ""}),
    "a companion volume": ("book", "booktitle = {Reeds Companion}", {"container_title": "Reeds Companion"}),
    "a book's number is in its series": ("book", "series = {Ponds}, number = 2", {"series_number": "2"}),
    "an article number stands for pages": ("article", "articleno = {e12}", {"pages": "e12"}),
    "a thesis": ("phdthesis", "school = {Leeds}", {"type": "thesis", "genre": "PhD thesis", "publisher": "Leeds"}),
    "BibLaTeX's thesis": ("thesis", "type = {mathesis}", {"genre": "Master's thesis"}),
    "a database's type word": ("article", "type = {Journal Article}", {"type": "article-journal", "genre": ""}),
    "a poster": ("misc", "type = {Poster}", {"type": "speech", "genre": "Poster"}),
    "an unknown type": ("pondthing", "year = 2020", {"type": "", "issued": Date(2020)}),
    "a day in the month": ("misc", 'year = 2020, month = may # "~9"', {"issued": Date(2020, 5, 9)}),
    "a date range": ("misc", "date = {2020-11/2021-01}", {"issued": Date(2020, 11, until=(2021, 1))}),
    "an approximate date": ("misc", "date = {1850~}", {"issued": Date(1850, circa=True)}),
    "a status in place of any date": ("article", "note = {To appear}", {"status": "to appear"}),
    "a braced et al.": ("misc", "author = {Voss, Ida and {et al.}}", {"more_authors": True}),
    "a status for a year": ("article", "year = {in press}", {"issued": None, "status": "in press"}),
    "BibLaTeX's status": ("article", "pubstate = {inpress}", {"status": "in press"}),
    "the ACM's two places": (
        "inproceedings",
        "address = {New York}, location = {Leeds}",
        {"publisher_place": "New York", "event_place": "Leeds"},
    ),
    "an astronomy journal": ("article", r"journal = {\apj}", {"container_title": "The Astrophysical Journal"}),
    "a bare address": ("misc", r"howpublished = {\url{https://example.org/a_b}}", {"url": "https://example.org/a_b"}),
    "keywords by semicolon": ("misc", "keywords = {ponds, small; reeds}", {"keywords": ("ponds, small", "reeds")}),
    "a braced keyword": ("misc", "keywords = {{ponds, small}, reeds}", {"keywords": ("ponds, small", "reeds")}),
    "repeated keywords": ("misc", "keywords = {ponds}, keywords = {reeds}", {"keywords": ("ponds", "reeds")}),
    "other keys": ("misc", "ids = {a, b}", {"other_keys": ("a", "b")}),
    "an open licence": (
        "misc",
        "copyright = {https://creativecommons.org/licenses/by/4.0/}",
        {"licence": Licence("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"), "open_access": True},
    ),
    "funding": (
        "article",
        "funding-acknowledgement = {Moss Trust [1, 2]}",
        {"grants": (Grant(funder="Moss Trust", number="1"), Grant(funder="Moss Trust", number="2"))},
    ),
    "a preprint": (
        "misc",
        "eprint = {2101.10000v2}, archivePrefix = {arXiv}",
        {"type": "article", "identifiers": (Identifier("arxiv", "2101.10000"),)},
    ),
    "a published paper's preprint": (
        "article",
        "journal = {Pond Letters}, eprint = {2101.10000}",
        {"identifiers": (), "relations": (Relation("haspreprint", Identifier("arxiv", "2101.10000")),)},
    ),
    "another archive's number": ("misc", "eprint = {2101.10000}, eprinttype = {jstor}", {"identifiers": ()}),
    "al-folio": (
        "article",
        "abbr = {PL}, selected = {true}, award = {Best paper}, code = {https://example.org/c}",
        {
            "container_short": "PL",
            "selected": True,
            "award": "Best paper",
            "links": (Link("code", "https://example.org/c"),),
        },
    ),
    "a custom field is text": ("misc", r"project = {M\"owe}, timestamp = {x}", {"custom": (("project", "Möwe"),)}),
    "private fields": (
        "misc",
        "file = {/home/ida/a.pdf}, annote = {dull}",
        {"custom": (), "links": (), "private": (("file", "/home/ida/a.pdf"), ("annote", "dull"))},
    ),
}


@pytest.mark.parametrize(("kind", "fields", "expected"), FIELDS.values(), ids=list(FIELDS))
def test_what_fields_mean(kind, fields, expected):
    record = entry(fields, kind)
    assert {name: getattr(record, name) for name in expected} == expected


NAMES = {
    "braced surname": ("R. {Olmedo de Varela}", Name("Olmedo de Varela", "R.")),
    "particle": ("Tilde de Marn", Name("Marn", "Tilde", "de")),
    "suffix": ("Brandt, Jr., Otis", Name("Brandt", "Otis", suffix="Jr.")),
    "organisation": ("{Moss and Fern Trust}", Name("Moss and Fern Trust", organisation=True)),
    "extended": ("family=Marn, given=Tilde, prefix=de", Name("Marn", "Tilde", "de")),
    "a space after an accent": (r"P\'{a}l Gy\H orfi", Name("Győrfi", "Pál")),
    "tie": ("I.~K. Voss", Name("Voss", "I. K.")),
}


@pytest.mark.parametrize(("written", "expected"), NAMES.values(), ids=list(NAMES))
def test_names(written, expected):
    assert [credit.name for credit in entry(f"author = {{{written}}}").authors] == [expected]


def test_others_is_no_name():
    record = entry("author = {Voss, Ida AND others}")
    assert ([credit.name.family for credit in record.authors], record.more_authors) == (["Voss"], True)


def test_a_chapter_whose_title_field_names_the_book():
    record = entry("chapter = {Tall grasses of the shore}", "inbook")
    assert (record.title.plain, record.container_title) == ("Tall grasses of the shore", "Reeds")


UNTIDY = {
    "no key": "@article{title = {Reeds}, year = 2020}",
    "an empty key": "@article{, title = {Reeds}, year = 2020}",
    "a key with spaces": "@article{Voss 2020 (a), title = {Reeds}, year = 2020}",
    "a missing comma": "@article{a, title = {Reeds}\n year = 2020}",
    "parentheses": '@ARTICLE(a, TITLE = "Reeds", YEAR = 2020)',
    "a comment between fields": "@article{a,\n % title = {Draft},\n title = {Reeds}, year = 2020}",
    "an entry commented out": "% @article{old, title = {Old}}\n@article{a, title = {Reeds}, year = 2020}",
    "an entry inside a comment": "@comment{@article{old, title = {Old}}}\n@article{a, title = {Reeds}, year = 2020}",
    "an at sign inside a value": "@article{a, title = {Reeds}, abstract = {See\n@misc{b} too}, year = 2020}",
    "a brace too many": "@article{a, title = {Reeds}},\n year = 2020}",
    "a repeated field": "@article{a, title = {Reeds}, title = {Sedges}, year = 2020}",
}


@pytest.mark.parametrize("written", UNTIDY.values(), ids=list(UNTIDY))
def test_untidy_entries_are_understood(written):
    records, problems = read(written)
    assert [(record.title.plain, record.year) for record in records] == [("Reeds", 2020)]
    assert all(problem.severity == "warning" for problem in problems)


def test_a_broken_entry_costs_only_itself():
    records, problems = read("@misc{a, title = {Before}}\n@misc{b, title = {Broken {\n@misc{c, title = {After}}\n")
    assert [record.key for record in records] == ["a", "c"]
    assert [(problem.severity, problem.place.line) for problem in problems] == [("error", 2)]


def test_an_entry_without_its_at_sign_is_named():
    records, problems = read("@misc{a, title = {A}}\nmisc{b,\n title = {B}}\n@misc{c, title = {C}}\n")
    assert [record.key for record in records] == ["a", "c"]
    assert [(problem.severity, problem.place.line) for problem in problems] == [("warning", 2)]


def test_a_long_file_keeps_its_lines_and_strings():
    filler = "".join(f"@misc{{k{n},\n title = {{{'Reeds ' * 100}}}, publisher = press}}\n" for n in range(900))
    records, problems = read("@string{press = {Pond Press}}\n" + filler)
    assert problems == []
    assert [(record.place.line, record.publisher) for record in records] == [
        (2 + 2 * n, "Pond Press") for n in range(900)
    ]


def test_an_entrys_own_file_defines_a_string_first(tmp_path):
    records, problems = folder(
        tmp_path,
        {
            "a.bib": "@string{j = {Own}} @article{a, title = {A}, journal = j}",
            "b.bib": "@string{j = {Other}} @string{k = {Lent} # { B}}",
            "c.bib": "@article{c, title = {C}, journal = k}\n@article{d, title = {D}, journal = j}",
        },
    )
    assert {key: record.container_title for key, record in records.items()} == {"a": "Own", "c": "Lent B", "d": "j"}
    assert [(str(problem.place), problem.severity) for problem in problems] == [("c.bib:2", "warning")]


def test_crossref_and_xdata_reach_across_files_but_lend_no_doi(tmp_path):
    records, problems = folder(
        tmp_path,
        {
            "a.bib": "@incollection{part, title = {Reeds}, crossref = {Whole}}",
            "b.bib": "@book{whole, title = {Ponds}, year = 2019, doi = {10.5555/p}, xdata = {press}}",
            "c.bib": "@xdata{press, publisher = {Pond Press}}",
        },
    )
    part = records["part"]
    assert (part.container_title, part.year, part.publisher, part.doi) == ("Ponds", 2019, "Pond Press", "")
    assert (set(records), problems) == ({"part", "whole"}, [])


def test_preamble_macros():
    record = read_one(r'@preamble{"\newcommand{\pond}[1]{#1 pond}"} @misc{a, title = {The \pond{mill}}}')
    assert record.title.plain == "The mill pond"


def test_jabref_groups_nest():
    record = read_one(
        """
        @misc{a, title = {Reeds}, groups = {Shore}}
        @Comment{jabref-meta: grouping:
        0 AllEntriesGroup:;
        1 StaticGroup:Plants\\;0\\;1\\;\\;\\;\\;;
        2 StaticGroup:Shore\\;0\\;1\\;\\;\\;\\;;
        }
        """
    )
    assert record.collections == ("Plants/Shore",)


def test_a_setting_publishes_a_private_field(tmp_path):
    files = {"a.bib": r"@misc{a, title = {Reeds}, annote = {Tr\`es bon}, owner = {ida}}"}
    record = folder(tmp_path, files, publish_fields=("annote",))[0]["a"]
    assert [(name, value.plain) for name, value in record.annotations] == [("annote", "Très bon")]


DOUBLING = "@string{s0 = {xxxxxxxxxx}}" + "".join(f"@string{{s{n + 1} = s{n} # s{n}}}" for n in range(60))
PAST_A_LIMIT = {
    "a long field": "@misc{b, title = {" + "x" * (2**20 + 1) + "}}",
    "deep braces": "@misc{b, title = " + "{" * 200 + "x" + "}" * 200 + "}",
    "strings that double": DOUBLING + "@misc{b, title = s60}",
    "strings in a circle": "@string{x = y} @string{y = x} @misc{b, title = x}",
    "a macro that calls itself": r'@preamble{"\def\x{\x\x}"} @misc{b, title = {\x}}',
    "an entry that is its own parent": "@misc{b, title = {B}, crossref = {b}}",
    "too many authors": "@misc{b, title = {B}, author = {" + " and ".join(["A B"] * 20_001) + "}}",
}


@pytest.mark.parametrize("written", PAST_A_LIMIT.values(), ids=list(PAST_A_LIMIT))
def test_past_a_limit_only_that_entry_is_refused(written):
    records, problems = read(f"@misc{{a, title = {{A}}}}\n{written}\n@misc{{c, title = {{C}}}}\n")
    assert [record.key for record in records] == ["a", "c"]
    assert [(problem.severity, problem.place.line, "limit" in problem.message) for problem in problems] == [
        ("error", 2, True)
    ]


def test_one_long_string_in_many_entries_cannot_fill_the_memory():
    many = "".join(f"@misc{{k{n}, title = {{Reeds}}, note = long}}\n" for n in range(300))
    records, problems = read("@string{long = {" + "x" * 900_000 + "}}\n" + many + "@misc{last, title = {Sedges}}")
    assert len(records) + len(problems) == 301 and len(records) < 150 and records[-1].key == "last"
