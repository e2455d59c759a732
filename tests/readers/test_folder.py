"""Which files are read, and which may be attached."""

import pytest

from bibsite import limits, readers
from bibsite.config.reading import Reading
from bibsite.readers import loading
from support import write

REEDS = "@misc{a, title = {Reeds}}"


def read(records, **settings):
    problems = []
    library = readers.read(records, Reading(**settings), problems.append)
    return library.records, [(problem.place.file, problem.severity) for problem in problems]


def test_clutter_is_passed_over_in_silence(tmp_path):
    clutter = [
        "README.md",
        "LICENSE",
        ".DS_Store",
        ".git/a.bib",
        "a.bib.bak",
        "a.bib~",
        "a.pdf",
        "b.JPG",
        "~$list.xlsx",
    ]
    write(tmp_path, dict.fromkeys(clutter, REEDS) | {"deep/er/a.BIB": REEDS, "empty.bib": ""})
    records, problems = read(tmp_path)
    assert ([record.place.file for record in records], problems) == (["deep/er/a.BIB"], [])


@pytest.mark.parametrize("name", ["license.bib", "license-compliance/a.bib", "readme/a.txt", "copying-errors.txt"])
def test_a_name_like_a_licence_hides_no_records(tmp_path, name):
    write(tmp_path, {name: REEDS})
    records, problems = read(tmp_path)
    assert ([record.place.file for record in records], problems) == ([name], [])


def test_licence_texts_and_readmes_are_silent_under_any_name(tmp_path):
    licences = dict.fromkeys(["LICENSE-MIT", "LICENSES/CC0-1.0.txt", "COPYING.LESSER"], "Anyone may use these.")
    readmes = dict.fromkeys(["README.zh-CN.md", "a/README-first.txt"], f"Cite us:\n\n{REEDS}\n")
    write(tmp_path, licences | readmes | {"readme-files.md": "---\ntitle: On READMEs\ndate: 2020\n---\n"})
    records, problems = read(tmp_path)
    assert ([record.place.file for record in records], problems) == (["readme-files.md"], [])


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("a.csv", "Authors,Year\nIda Voss,2020\n", True),
        ("a.txt", "Work\tAuthors\tYear\nReeds\tIda Voss\t2020\n", True),
        ("a.txt", "Buy milk, eggs\nand tea\n", False),
    ],
)
def test_a_table_without_titles_is_told_so(name, text, told):
    (problem,) = readers.read_bytes(name, text.encode())
    assert ("no title column" in problem.message) == told


LARGE = {
    "counts": ("1,2,3\n" * 2000, False),
    "JSON data": ("[" + '{"title": "Pond", "depth": 3},' * 400 + "{}]", False),
    "XML data": ("<?xml version='1.0'?><ponds>" + "<pond depth='3'/>" * 600 + "</ponds>", False),
    "binary": ("\0\1\2" * 4000, False),
    "BibTeX after its strings": ("@string{a = {b}}\n" * 600 + REEDS, True),
    "CSL": ("[" + '{"type": "book", "title": "Reeds"},' * 400 + "]", True),
    "one long record": ('{"type": "book", "title": "Reeds", "abstract": "' + "Tall. " * 2000 + '"}', True),
}


@pytest.mark.parametrize(("text", "is_read"), LARGE.values(), ids=list(LARGE))
def test_a_large_file_is_judged_by_its_opening(tmp_path, monkeypatch, text, is_read):
    monkeypatch.setattr(loading, "_LARGE_BYTES", 8000)
    monkeypatch.setattr(loading, "_OPENING_BYTES", 1000)
    write(tmp_path, {"a.dat": text})
    problems = []
    records = readers.read(tmp_path, Reading(), problems.append).records
    refused = any("hold no record" in problem.message for problem in problems)
    assert (bool(records), refused) == (is_read, not is_read)


def test_an_unknown_file_is_an_error_only_if_its_name_promises_records(tmp_path):
    write(tmp_path, {"saved.bib": "<html><body>Please log in</body></html>", "notes.txt": "Buy milk"})
    assert read(tmp_path)[1] == [("notes.txt", "warning"), ("saved.bib", "error")]


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    write(tmp_path, {"a.bib": REEDS})
    with (tmp_path / "huge.bib").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    records, problems = read(tmp_path)
    assert (len(records), problems) == (1, [("huge.bib", "error")])


def test_an_attachment_is_sought_beside_its_record_then_at_the_top(tmp_path):
    entry = "@misc{a, title = {Reeds}, pdf = {a.pdf}, data = {counts.csv}}"
    write(tmp_path, {"x/a.bib": entry, "x/a.pdf": "1", "a.pdf": "2", "counts.csv": "Title,Year\nNo record,2020\n"})
    (record,), problems = read(tmp_path)
    assert ([link.file for link in record.links], problems) == (["x/a.pdf", "counts.csv"], [("x/a.bib", "doubt")])


def test_records_that_a_slip_of_an_attachment_hides_get_a_warning(tmp_path):
    write(tmp_path, {"x/a.bib": "@misc{b, title = {Sedges}, pdf = {../own.bib}}", "own.bib": REEDS})
    records, problems = read(tmp_path)
    assert ([record.title.plain for record in records], problems) == (["Sedges"], [("x/a.bib", "warning")])


@pytest.mark.parametrize("written", ["../secret.pdf", "x/../../secret.pdf", "link.pdf", ".hidden.pdf", "ABSOLUTE"])
def test_nothing_outside_the_folder_is_attached(tmp_path, written):
    written = written.replace("ABSOLUTE", (tmp_path / "secret.pdf").as_posix())
    entry = f"@misc{{a, title = {{Reeds}}, pdf = {{{written}}}}}"
    write(tmp_path, {"secret.pdf": "x", "records/a.bib": entry, "records/.hidden.pdf": "x"})
    (tmp_path / "records/link.pdf").symlink_to(tmp_path / "secret.pdf")
    (record,), problems = read(tmp_path / "records")
    assert (record.link("pdf"), problems) == (None, [("a.bib", "warning")])


def test_a_setting_keeps_files_on_another_site_linked(tmp_path):
    write(tmp_path, {"a.bib": "@misc{a, title = {Reeds}, pdf = {my reeds.pdf}}"})
    (record,), problems = read(tmp_path, attachment_url="https://example.org/pdf")
    assert (record.link("pdf").url, problems) == ("https://example.org/pdf/my%20reeds.pdf", [])


def test_a_script_never_becomes_a_link(tmp_path):
    write(tmp_path, {"a.bib": "@misc{a, title = {Reeds}, url = {javascript:alert(1)}, code = {javascript:alert(1)}}"})
    (record,), _ = read(tmp_path)
    assert (record.url, record.link("code")) == ("", None)
