"""Doubts, and what answering them does."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

import bibsite
from bibsite import answers, config
from bibsite.answers import Answer
from bibsite.commands import check
from bibsite.commands.review import answering
from bibsite.commands.review.kinds import KINDS
from bibsite.problems import Refusal
from merge.folder import entry
from support import REPOSITORY, files_of, write

FILE = f"records/{answers.FILE}"


def paper(key, **changes):
    return entry(key, **{"journal": "Ponds"} | changes)


def by(*bylines):
    return [paper(f"k{n}", author=byline, title=f"Part {n}") for n, byline in enumerate(bylines)]


def labelled(field, *values):
    return [paper(f"k{n}", title=f"Part {n}", **{field: value}) for n, value in enumerate(values)]


class Folder:
    def __init__(self, path):
        self.path = path

    def holds(self, *entries, name="a.bib"):
        write(self.path, {f"records/{name}": "\n".join(entries)})

    def problems(self, kind=""):
        return [p for p in check.check(config.load(self.path), lambda *step: None) if kind in ("", p.kind)]

    def give(self, *given):
        return answering.give(config.load(self.path), given)

    def correct(self, doubt, **values):
        return self.give(replace(doubt.dismissal, verdict="correct", values=values))

    def fix(self, kind):
        return check.fix(config.load(self.path), [kind], lambda *step: None)

    def loaded(self):
        return bibsite.load(self.path)

    def names(self):
        return sorted(str(person.name) for person in self.loaded().persons)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


RAISED_BY_JOINING = ("conflicting-year", "conflicting-title")
PREPRINT = entry("p", "misc", eprint="2101.99999", archiveprefix="arXiv")
DOUBTED = {
    "likely-duplicate a year apart": [paper("a"), paper("b", year=2021)],
    "likely-duplicate with one stem": [paper("a"), paper("b", journal="Lakes")],
    "likely-duplicate but for the type": [entry("a", "book"), entry("b", "phdthesis")],
    "shared-identifier": [paper(key, title=f"Abstract {n}", doi="10.5555/reeds") for n, key in enumerate("ab")],
    "retitled-preprint": [PREPRINT, paper("a", title="How northern reeds shade ponds", year=2021)],
    "conflicting-year": [paper("a", doi="10.5555/reeds"), paper("b", doi="10.5555/reeds", year=2021)],
    "conflicting-authors": [paper("a", doi="10.5555/reeds"), paper("b", doi="10.5555/reeds", author="Voss, Ida")],
    "suspect-value with dates": by("Voss, Ida 19-"),
    "suspect-value an organisation": by("Voss, Ida and Amt für Teiche und Seen"),
    "repeated-name": by("Voss, Ida and Quill, Otis and Voss, Ida"),
    "repeated-name of initials": [*by("Voss, I. and Voss, I."), paper("a")],
    "incomplete": [paper("a", year=None)],
    "same-person": by("Voss, Alex", "Voss, Alexander"),
    "same-person of three": by("Voss, Ida", "Voss, Ivo", "Voss, I."),
    "swapped-name": by("Brandt, Julia", "Quill, Julia", "Voss, Otis", "Julia, Voss"),
    "same-keyword": labelled("keywords", "reed bed", "Reed Beds", "reed beds"),
    "same-keyword of three": labelled("keywords", "Zurich", "Zürich", "Zurichs"),
    "same-venue": labelled("journal", "J. Pond Res.", "Journal of Pond Research"),
    "private-fields": [paper("a", annote="Weak")],
}


@pytest.mark.parametrize(("name", "entries"), DOUBTED.items(), ids=list(DOUBTED))
def test_every_choice_settles_its_doubt_and_can_be_taken_back(folder, name, entries):
    folder.holds(*entries)
    before = folder.problems()
    doubt, *_ = folder.problems(name.split()[0])
    for choice in doubt.choices:
        change = folder.give(choice.answer)
        left = folder.problems()
        assert doubt.dismissal not in [problem.dismissal for problem in left], choice.label
        assert {problem.kind for problem in left} <= {doubt.kind, *RAISED_BY_JOINING}
        answering.edit(config.load(folder.path), answering.Change(removed=change.added))
    assert folder.problems() == before


@pytest.mark.parametrize("name", [name for name in DOUBTED if name != "private-fields"])
@pytest.mark.parametrize("position", [0, -1])
def test_answers_outlast_new_keys_order_and_file_names(folder, name, position):
    folder.holds(*DOUBTED[name])
    folder.give(folder.problems(name.split()[0])[0].choices[position].answer)
    kinds, works, names = [p.kind for p in folder.problems()], len(folder.loaded().works), folder.names()
    (folder.path / "records/a.bib").unlink()
    folder.holds(
        *(re.sub(r"\{\w+,", f"{{new{n},", e, count=1) for n, e in enumerate(DOUBTED[name][::-1])), name="z.bib"
    )
    assert ([p.kind for p in folder.problems()], len(folder.loaded().works), folder.names()) == (kinds, works, names)


@pytest.mark.parametrize(
    ("name", "position"),
    [*product(["likely-duplicate a year apart", "conflicting-year", "same-person"], [0, -1]), ("same-keyword", 0)],
)
def test_an_answer_whose_subject_is_gone_is_doubted(folder, name, position):
    folder.holds(*DOUBTED[name])
    folder.give(folder.problems(name.split()[0])[0].choices[position].answer)
    folder.holds(paper("other", title="Sedges", author="Quill, Sandrine"))
    (stale,) = folder.problems()
    assert (stale.severity, stale.kind, str(stale.place)) == ("doubt", "stale-answer", f"{answers.FILE}:4")


def test_addresses_that_answers_remove_still_lead_somewhere(folder):
    twins = [paper("a", keywords="reed bed"), paper("b", year=2021, keywords="reed bed")]
    others = [paper(f"o{n}", title=f"Sedges {n}", keywords="reed beds", author="Voss, Ida 19-") for n in range(3)]
    folder.holds(*twins, *others, *by("Quill, Alex", "Quill, Alexander"))
    bibsite.build_site(folder.path, output="before", cache=False, jobs=1)
    for kind in "same-keyword", "likely-duplicate", "same-person", "suspect-value":
        assert folder.fix(kind)[0]
    bibsite.build_site(folder.path, output="after", cache=False, jobs=1)
    before, after = files_of(folder.path / "before"), files_of(folder.path / "after")
    assert [name for name in before if name.endswith(".html") and name not in after] == []
    assert not any(name.endswith(".yml") or b"/.bibsite/" in content for name, content in after.items())


def test_a_correction_sets_several_fields_and_empties_one(folder):
    folder.holds(paper("a", year=None, volume=1999, doi="10.5555/reeds"))
    (doubt,) = folder.problems()
    folder.correct(doubt, date="1999", volume="", doi="", authors=["Voss, Ida", "{Reeds and Sons}", "others"])
    (work,) = folder.loaded().works
    assert (work.year, work.volume, work.doi, work.venue, work.more_authors) == (1999, "", "", "Ponds", True)
    assert [str(credit.name) for credit in work.authors] == ["Ida Voss", "Reeds and Sons"]
    folder.correct(doubt, date="2001")
    assert (folder.loaded().works[0].year, folder.loaded().works[0].volume, folder.problems()) == (2001, "", [])


@pytest.mark.parametrize("values", [{"type": "zzz"}, {"date": "no day"}, {"doi": "n0ne"}])
def test_a_correction_that_cannot_be_read_is_not_saved(folder, values):
    folder.holds(paper("a", year=None))
    with pytest.raises(Refusal):
        folder.correct(*folder.problems(), **values)
    assert not (folder.path / FILE).exists()


@pytest.mark.parametrize("values", [{}, {"title": "Reeds", "venue": "Ponds", "volume": ""}])
def test_an_unsure_reference_is_confirmed_with_or_without_corrections(folder, values):
    lines = "typed: Voss I. Reeds. Ponds 2020", "unsure: true", "authors: Voss, I.", "title: Reeds. Ponds", "volume: 20"
    folder.holds("---", *lines, "date: 2020", "---", name="typed.md")
    (doubt,) = folder.problems()
    assert folder.loaded().works[0].as_typed
    confirm = doubt.choices[0].answer
    folder.give(replace(confirm, values=confirm.values | values))
    (work,) = folder.loaded().works
    assert (work.as_typed, work.custom, folder.problems()) == ("", (), [])
    assert (work.title.plain, work.volume) == (("Reeds", "") if values else ("Reeds. Ponds", "20"))


def test_answers_about_people_form_chains_and_add_to_a_profile(folder):
    folder.holds(*by("Voss, Alex", "Voss, Alexander", "Quill, Sasha"))
    folder.give(Answer("people", ("Voss, Alexander", "Voss, Alex"), "same"))
    folder.give(Answer("people", ("Voss, Alex", "Quill, Sasha"), "same"))
    assert folder.names() == ["Alexander Voss"]
    folder.holds("---\nname: Sasha Quill\nrole: Head\n---", name="people/sasha.md")
    assert [(str(p.name), p.profile.role) for p in folder.loaded().persons] == [("Sasha Quill", "Head")]


def test_different_parts_people_whom_the_rules_join(folder):
    folder.holds(*by("Voss, Ida", "Voss, Ida K."))
    assert len(folder.names()) == 1
    folder.give(Answer("people", ("Voss, Ida", "Voss, Ida K."), "different"))
    assert (folder.names(), folder.problems()) == (["Ida K. Voss", "Ida Voss"], [])


def test_a_swapped_name_is_put_right_in_the_byline_too(folder):
    folder.holds(*by("Julia, Voss", "Voss, Julia", "Quill, Julia"))
    folder.fix("same-person")
    assert {work.authors[0].name.given for work in folder.loaded().works} == {"Julia"}


def test_a_swap_is_asked_once_though_one_byline_has_the_name_both_ways(folder):
    folder.holds(*by("Brandt, Julia", "Quill, Julia", "Voss, Otis", "Voss, Julia and Julia, Voss"))
    folder.give(folder.problems("swapped-name")[0].choices[0].answer)
    assert folder.problems("swapped-name") == []


def test_an_unsure_reference_is_not_doubted_for_its_gaps_too(folder):
    folder.holds("---\ntyped: Reeds, or so\nunsure: true\ntitle: Reeds\n---", name="typed.md")
    assert [doubt.kind for doubt in folder.problems()] == ["unsure-reference"]


def test_two_profiles_with_one_name_are_doubted_until_told_apart(folder):
    folder.holds(*by("Voss, Ida"))
    for name in "ida", "ida-2":
        folder.holds("---\nname: Ida Voss\n---", name=f"people/{name}.md")
    (doubt,) = folder.problems("same-profile")
    folder.give(doubt.dismissal)
    assert folder.problems("same-profile") == []


@pytest.mark.parametrize(
    "other",
    [
        paper("a", title="Sedges of southern lakes", year=2021),
        paper("a", title="How northern reeds shade ponds", year=2015),
        paper("a", title="How northern reeds shade ponds", author="Voss, Ida"),
    ],
)
def test_another_subject_time_or_team_is_no_retitled_preprint(folder, other):
    folder.holds(PREPRINT, other)
    assert folder.problems() == []


@pytest.mark.parametrize(("company", "people"), [("", 2), (" and Reed, Al", 1)])
def test_family_names_a_slip_apart_are_joined_only_with_a_co_author(folder, company, people):
    folder.holds(*by(f"Berger, Otis{company}", f"Berner, Otis{company}"))
    folder.fix("same-person")
    assert sum(name.startswith("Otis") for name in folder.names()) == people


def suggested(doubt):
    return next((choice.label for choice in doubt.choices if choice.suggested), None)


PEOPLE = {
    "a short form": (("Voss, Alex", "Voss, Alexander"), [True]),
    "a second family name that nobody else has": (("Voss, Ida", "Voss-Marn, Ida"), [True]),
    "a second family name beside a common one": (("Voss, Ida", "Voss-Marn, Ida", "Voss, Otis"), [False]),
    "a family name that may be a given one": (("Arnold, Otis", "Marn, Otis Arnold"), [False]),
    "an initial that fits two": (("Voss, I.", "Voss, Ida", "Voss, Ivo"), [False]),
    "initials that hardly fit": (("Wang, Y. H.", "Wang, Yaqi"), []),
}


@pytest.mark.parametrize(("bylines", "suggestions"), PEOPLE.values(), ids=list(PEOPLE))
def test_people_are_suggested_only_when_likely(folder, bylines, suggestions):
    folder.holds(*by(*bylines))
    assert [bool(doubt.suggestion) for doubt in folder.problems("same-person")] == suggestions


IDA, TWO = {"author": "Voss, Ida"}, {"author": "Voss, Ida and Quill, Otis"}
THREE = {"author": "Voss, Ida and Quill, Otis and Marn, Tilde"}
BYLINES = {
    "one against one": ([IDA, TWO], None),
    "most have the shorter": ([IDA, IDA, TWO], "Voss, Ida"),
    "most have the longer": ([IDA, TWO, TWO], "Voss, Ida; Quill, Otis"),
    "most were cut short": ([IDA, IDA, THREE], None),
    "an editor among the authors": ([IDA | {"editor": "Quill, Otis"}, TWO], "Voss, Ida"),
    "a name twice": ([IDA, {"author": "Voss, Ida and Voss, Ida"}], "Voss, Ida"),
    "a name twice in the shorter": (
        [{"author": "Voss, Ida and Voss, Ida"}, THREE],
        "Voss, Ida; Quill, Otis; Marn, Tilde",
    ),
    "co-authors as a catalogue's contributors": (
        [IDA | {"editora": "Quill, Otis", "editoratype": "collaborator"}, TWO],
        None,
    ),
    "two of one family": ([IDA, {"author": "Voss, Ida and Voss, Ivo"}], None),
}


@pytest.mark.parametrize(("fields", "label"), BYLINES.values(), ids=list(BYLINES))
def test_the_list_of_authors_that_is_suggested(folder, fields, label):
    folder.holds(*(paper(f"k{n}", doi="10.5555/reeds", **own) for n, own in enumerate(fields)))
    (doubt,) = folder.problems("conflicting-authors")
    assert suggested(doubt) == label


@pytest.mark.parametrize(
    ("byline", "doubts", "authors"),
    [
        ("Voss, Ida and Quill, Otis and Voss, Ida", 1, 2),
        ("Möwe, Ida and Moewe, Ida", 1, 1),
        ("Voss, Ida and Ida, Voss", 1, 1),
        ("Li, Y. and Li, Y. and Wu, A. and Wu, B. and Voss, Ida and Voss, Ida", 1, 5),
        ("Voss, I. and Voss, I.", 1, 2),
        ("Wang, Wei and Wang, Wei", 1, 2),
        ("Li, Y. and Li, Y. and Wu, A. and Wu, B. and Wu, C. and Wu, D.", 0, 6),
    ],
)
def test_a_name_typed_twice_is_fixed_unless_namesakes_are_likely(folder, byline, doubts, authors):
    folder.holds(*by(byline))
    assert len(folder.problems()) == doubts
    folder.fix("repeated-name")
    assert len(folder.loaded().works[0].authors) == authors


@pytest.mark.parametrize(("pages", "works"), [(None, 2), ("11--19", 1)])
def test_look_alikes_with_two_dois_are_fixed_only_on_the_same_pages(folder, pages, works):
    folder.holds(*(paper(key, doi=f"10.5555/{key}", volume=4, pages=pages) for key in ("reeds", "ponds")))
    assert len(folder.problems("likely-duplicate")) == 1
    folder.fix("likely-duplicate")
    assert len(folder.loaded().works) == works


def test_a_book_and_its_introduction_are_not_fixed_into_one(folder):
    folder.holds(entry("a", "book"), entry("b", "incollection", booktitle="Reeds of the far northern ponds"))
    assert [doubt.suggestion for doubt in folder.problems("likely-duplicate")] == [None]


@pytest.mark.parametrize(("pages", "works"), [(142923, 1), (412, 2)])
def test_two_abstracts_may_share_a_page_but_not_an_article_number(folder, pages, works):
    titles = {key: f"Reeds and {key} in northern ponds" for key in ("PM10", "PK10")}
    folder.holds(*(paper(key, title=title, doi="10.5555/r", volume=4, pages=pages) for key, title in titles.items()))
    assert len(folder.loaded().works) == works


@pytest.mark.parametrize(("isbn", "works"), [("978-3-16-148410-0", 1), (None, 2)])
def test_one_isbn_outweighs_two_names_of_a_publisher(folder, isbn, works):
    folder.holds(*(entry(name[0], "book", publisher=name, isbn=isbn) for name in ("Pond Press", "Marsh Holding")))
    assert len(folder.loaded().works) == works


@pytest.mark.parametrize(("earlier", "later", "shown"), [("2019-11-04", 2020, 2020), ("2019-11-04", 2029, 2019)])
def test_the_day_of_going_online_gives_way_to_the_year_of_the_volume(folder, earlier, later, shown):
    folder.holds(
        *(paper(f"k{n}", doi="10.5555/r", volume=4, year=None, date=d) for n, d in enumerate((earlier, later)))
    )
    assert (folder.loaded().works[0].year, len(folder.problems("conflicting-year"))) == (shown, 1)


@pytest.mark.parametrize(("type", "doubts"), [("online", 0), ("unpublished", 0), ("book", 1)])
def test_a_web_page_or_manuscript_needs_no_author_or_year(folder, type, doubts):
    folder.holds(entry("a", type, author=None, year=None))
    assert len(folder.problems("incomplete")) == doubts


def test_a_build_counts_no_doubt_that_has_been_answered(folder):
    folder.holds(*DOUBTED["suspect-value an organisation"])
    assert bibsite.build_site(folder.path).doubts == 1
    folder.give(folder.problems()[0].dismissal)
    assert bibsite.build_site(folder.path).doubts == 0


def test_doubts_come_by_harm(folder):
    people = by("Quill, Alex", "Quill, Alexander", "Marn, Chris", "Marn, Christopher")
    folder.holds(*people, paper("a", keywords="reed"), paper("b", year=2021, keywords="reeds"))
    folder.holds("---\nname: Christopher Marn\n---", name="people/marn.md")
    duplicate, member, outsider, keyword = folder.problems()
    assert (duplicate.kind, keyword.kind) == ("likely-duplicate", "same-keyword")
    assert "Marn" in member.message and "Quill" in outsider.message


def test_the_year_that_the_venue_names_is_suggested(folder):
    folder.holds(*(paper(f"k{y}", doi="10.5555/reeds", journal="Pond Days 2024", date=y) for y in ("2023-11-02", 2024)))
    folder.fix("conflicting-year")
    assert folder.loaded().works[0].year == 2024


@pytest.mark.parametrize(
    ("spellings", "shown"),
    [
        (("Zurich", "Zurich", "ZURICH", "Zürich"), {"Zürich"}),
        (("Reed bed", "reed-beds", "reed beds", "Reedbeds", "reed beds"), {"reed beds"}),
        (("Basel (Stadt", "Basel (Stadt", "Basel (Stadt)"), {"Basel (Stadt)"}),
        (("MARSH plants", "MARSH plants", "marsh plant"), {"marsh plant"}),
        (("DNA probes", "DNA probes", "dna probe"), {"DNA probes"}),
        (("Web 1.5", "Web 15", "CD4", "CD4-", "C", "C++", "Israel", "Israeli", "micro lens", "macro lens"), None),
    ],
)
def test_the_better_spelling_takes_in_all_the_others(folder, spellings, shown):
    folder.holds(*labelled("keywords", *spellings))
    _, left = folder.fix("same-keyword")
    assert ({work.keywords[0] for work in folder.loaded().works}, left) == (shown or set(spellings), [])


def test_spacing_and_punctuation_raise_no_question(folder):
    folder.holds(*labelled("journal", "Ponds : a review", "Ponds. A Review", "Ponds. A Review", "Ponds, a re-view"))
    assert ({work.venue for work in folder.loaded().works}, folder.problems()) == ({"Ponds. A Review"}, [])


def test_saving_sorts_the_file_and_keeps_what_was_typed(folder):
    folder.holds(paper("a"), paper("b", year=2021), paper("c", title="Sedges", keywords="reed, rush"))
    typed = "# Twins, says Ida\n  - works:\n      - a\n      - b\n    answer: same\n  - {works: [c], answer: maybe}\n"
    write(folder.path, {FILE: f"\ufeffversion: 1\nanswers:\n{typed}".replace("\n", "\r\n").encode()})
    folder.give(Answer("keywords", ("rush", "reed"), "same"))
    assert (folder.path / FILE).read_text().split("\n") == [
        "version: 1",
        "answers:",
        "# Twins, says Ida",
        *("- works:", "    - a", "    - b", "  answer: same"),
        '- {keywords: ["rush", "reed"], answer: same}',
        "- {works: [c], answer: maybe}",
        "",
    ]
    error, *_ = folder.problems()
    assert (error.severity, error.place.line, len(folder.loaded().works)) == ("error", 9, 2)


def test_both_sides_of_a_git_conflict_count(folder):
    folder.holds(*labelled("keywords", "a1", "a2", "b1", "b2"))
    ours, theirs = (Answer("keywords", (f"{letter}1", f"{letter}2"), "same").line() for letter in "ab")
    write(folder.path, {FILE: f"version: 1\nanswers:\n<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> main\n"})
    assert {work.keywords for work in folder.loaded().works} == {("a1",), ("b1",)}
    assert [(problem.severity, problem.place.line) for problem in folder.problems()] == [("warning", 3)]


@pytest.mark.parametrize("text", [b"version: 2\nanswers:\n", b"answers: [{works: [a]}]", b"\xff\xfe"])
def test_a_file_that_cannot_be_read_is_not_written_over(folder, text):
    folder.holds(paper("a"), paper("b", year=2021))
    write(folder.path, {FILE: text})
    error, doubt = folder.problems()
    assert (error.severity, error.place.file) == ("error", answers.FILE)
    with pytest.raises(Refusal):
        folder.give(doubt.suggestion)
    assert (folder.path / FILE).read_bytes() == text


def test_every_kind_of_doubt_has_its_row():
    source = "".join(path.read_text(encoding="utf-8") for path in (REPOSITORY / "generator/bibsite").rglob("*.py"))
    raised = set(re.findall(r'(?:\bdoubt\(|(?:Doubt|Problem)\(\s*"doubt",)\s*"([a-z-]+)"', source))
    assert {"incomplete", "many-groups"} <= raised <= KINDS.keys()


def test_answers_are_not_counted_as_records(tmp_path):
    folder = Folder(tmp_path)
    folder.holds(paper("a"))
    folder.give(Answer("works", ("a",), "correct", values={"date": "2021"}))
    outcome = bibsite.build_site(tmp_path, jobs=1)
    assert (outcome.records, outcome.works, outcome.problems) == (1, 1, ())
    (tmp_path / "records/a.bib").unlink()
    with pytest.raises(Refusal, match="no readable record"):
        bibsite.build_site(tmp_path, jobs=1)
