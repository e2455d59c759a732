"""Zipped and gzipped records."""

import gzip
import io
import random
import tarfile
import zipfile
from pathlib import Path

import pytest

from bibsite import limits, readers
from bibsite.config.reading import Reading
from support import as_bytes, bibsite, exported, write

REEDS = "@misc{a, title = {Reeds}, author = {Voss, Ida}, year = 2020}\n"
SEDGES = "TY  - JOUR\nTI  - Sedges\nAU  - Möwe, Ida\nPY  - 2021\nER  - \n"
WORKBOOK = (Path(__file__).parent / "fixtures" / "typed.xlsx").read_bytes()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return saved.getvalue()


def gzipped(content):
    return gzip.compress(as_bytes(content), mtime=0)


def tarred(members):
    saved = io.BytesIO()
    with tarfile.open(fileobj=saved, mode="w") as archive:
        for name, content in members.items():
            part = tarfile.TarInfo(name)
            part.size = len(as_bytes(content))
            archive.addfile(part, io.BytesIO(as_bytes(content)))
    return gzipped(saved.getvalue())


def read(folder, files, **settings):
    write(folder, files)
    problems = []
    return readers.read(folder, Reading(**settings), problems.append).records, problems


def said(problems):
    return [(problem.place.file, problem.severity) for problem in problems]


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.gz", tarred), ("download", zipped)])
def test_an_archive_is_read_as_a_folder(tmp_path, name, pack):
    clutter = dict.fromkeys(["__MACOSX/._a.bib", "README.md", "b.pdf", ".git/c.bib"], REEDS)
    records, problems = read(tmp_path, {name: pack({"./a.bib": REEDS, "../more\\b.ris": SEDGES} | clutter)})
    assert ([record.place.file for record in records], problems) == ([f"{name}/a.bib", f"{name}/more/b.ris"], [])
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("content", [gzipped(REEDS), REEDS], ids=["packed", "unpacked by the browser"])
def test_a_gzipped_file_keeps_its_name(tmp_path, content):
    records, problems = read(tmp_path, {"a.bib.gz": content})
    assert ([record.place.file for record in records], problems) == (["a.bib.gz"], [])


def test_an_archive_that_holds_a_workbook_is_no_workbook(tmp_path):
    records, problems = read(tmp_path, {"a.zip": zipped({"list.xlsx": WORKBOOK}, zipfile.ZIP_STORED)})
    assert ([record.place.file for record in records], problems) == (["a.zip/list.xlsx"] * 3, [])


def test_messages_name_the_member(tmp_path):
    members = {
        "a.bib": REEDS + "@misc{b, title = {Cut",
        "login.ris": "<html>Sign in</html>",
        "more.zip": zipped({"b.ris": SEDGES}),
        "note.md": "---\ntitle: Not the owner's\n---\n",
    }
    records, problems = read(tmp_path, {"a.zip": zipped(members)})
    assert [record.title.plain for record in records] == ["Reeds"]
    assert [(str(problem.place), problem.severity) for problem in problems] == [
        ("a.zip/a.bib:2", "error"),
        ("a.zip/login.ris:1", "error"),
        ("a.zip/more.zip:1", "warning"),
        ("a.zip/note.md:1", "warning"),
    ]


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({}, "holds no records"),
        ({"a.json": '{"depth": 3}', "b.xml": "<ponds/>", "c.py": "pass"}, "holds no records"),
        ({"a.py": "pass", "b.xml": '<?xml version="1.0"?><responseWrapper></responseWrapper>'}, "'b.xml': this is Eur"),
    ],
)
def test_an_archive_without_records_gets_one_warning(tmp_path, members, words):
    _, problems = read(tmp_path, {"a.zip": zipped(members)})
    assert said(problems) == [("a.zip", "warning")]
    assert words in problems[0].message


@pytest.mark.parametrize("field", ["code", "slides"])
@pytest.mark.parametrize("packed", [zipped({"b.ris": SEDGES, "c.json": "{"}), zipped({"b.ris": SEDGES})[:40]])
def test_an_attached_archive_is_not_read_and_fails_no_strict_build(tmp_path, field, packed):
    records, problems = read(tmp_path, {"a.bib": REEDS.replace("year", f"{field} = {{b.zip}}, year"), "b.zip": packed})
    assert [record.link(field).file for record in records] == ["b.zip"]
    assert {problem.severity for problem in problems} <= {"doubt"}


def test_an_archive_borrows_strings_and_lends_none(tmp_path):
    paper = "@article{%s, title = {Reeds}, journal = %s}"
    files = {"strings.bib": "@string{pl = {Pond Letters}}", "a.bib": paper % ("a", "pl")}
    packed = {"b.bib.gz": gzipped(paper % ("b", "mud")), "c.zip": zipped({"c.bib": "@string{pl = {Other}}" + REEDS})}
    records, problems = read(tmp_path, files | packed | {"more.bib": "@string{mud = {Mud Notes}}"})
    assert ([record.container_title for record in records], problems) == (["Pond Letters", "Mud Notes", ""], [])


def test_a_packed_record_attaches_the_file_beside_its_archive(tmp_path):
    files = {"in/a.zip": zipped({"deep/a.bib": "@misc{a, title = {Reeds}, pdf = {a.pdf}}"}), "in/a.pdf": "%PDF"}
    (record,), problems = read(tmp_path, files)
    assert (record.link("pdf").file, problems) == ("in/a.pdf", [])


@pytest.mark.parametrize("named", ["a.zip", "a.zip/b.ris", "*.ris"])
def test_an_encoding_is_set_for_the_archive_or_the_member(tmp_path, named):
    packed = zipped({"b.ris": SEDGES.replace("Möwe", "Dvořák").encode("cp1250")})
    (record,), problems = read(tmp_path, {"a.zip": packed}, encodings={named: "windows-1250"})
    assert (record.authors[0].name.family, problems) == ("Dvořák", [])


@pytest.mark.parametrize(
    "packed",
    [gzipped(REEDS + "%" * 5000), zipped({"a.bib": REEDS + " " * 3000, "b.bib": " " * 3000})],
    ids=["gzip", "zip"],
)
def test_what_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, packed):
    monkeypatch.setattr(limits, "FILE_BYTES", 4000)
    records, problems = read(tmp_path, {"a": packed, "b.ris": SEDGES})
    assert (len(records), said(problems)) == (1, [("a", "error")])
    assert "limit" in problems[0].message


def test_a_member_that_cannot_be_unpacked_costs_only_itself(tmp_path):
    packed = zipped({"a.bib": REEDS, "b.ris": SEDGES}, zipfile.ZIP_STORED).replace(b"Reeds", b"Weeds")
    records, problems = read(tmp_path, {"a.zip": packed})
    assert ([record.title.plain for record in records], said(problems)) == (["Sedges"], [("a.zip/a.bib", "error")])


@pytest.mark.parametrize(
    ("name", "packed"),
    [("a.zip", zipped({"a.bib": REEDS})), ("a.gz", gzipped(REEDS)), ("a.tgz", tarred({"a.bib": REEDS}))],
    ids=["zip", "gzip", "tar"],
)
def test_damage_is_never_silent_and_never_our_fault(tmp_path, name, packed):
    dice = random.Random(1)
    for at in dice.sample(range(4, len(packed)), 30):
        assert "cut off or damaged" in read(tmp_path, {name: packed[:at]})[1][0].message
        records, problems = read(tmp_path, {name: packed[:at] + dice.randbytes(1) + packed[at + 1 :]})
        assert [record.title.plain for record in records] == ["Reeds"] or problems
        assert "unexpected" not in {problem.kind for problem in problems}


def test_a_build_follows_a_changed_archive_through_the_cache(tmp_path):
    for members in ({"a.bib": REEDS}, {"a.bib": REEDS, "b.ris": SEDGES}):
        write(tmp_path, {"records/a.zip": zipped(members)})
        assert bibsite(tmp_path, "build", "--strict").returncode == 0
        assert len(list((tmp_path / "site/publications").glob("*.html"))) == len(members)
    assert {work["custom"]["records"][0]["file"] for work in exported(tmp_path)} == {"a.zip/a.bib", "a.zip/b.ris"}
