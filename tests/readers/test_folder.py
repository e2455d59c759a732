"""Which files are read, and which may be attached."""

import pytest

from bibsite import limits, readers
from bibsite.config.reading import Reading
from bibsite.readers import files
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


def test_an_unknown_file_is_an_error_only_if_its_name_promises_records(tmp_path):
    write(tmp_path, {"saved.bib": "<html><body>Please log in</body></html>", "notes.txt": "Buy milk"})
    assert read(tmp_path)[1] == [("notes.txt", "warning"), ("saved.bib", "error")]


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    write(tmp_path, {"a.bib": REEDS})
    with (tmp_path / "huge.bib").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    records, problems = read(tmp_path)
    assert (len(records), problems) == (1, [("huge.bib", "error")])


def test_one_stray_byte_does_not_garble_utf_8():
    assert files.decode("Möwe Zoé ".encode() + "Ærø".encode("cp1252")) == "Möwe Zoé Ærø"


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
