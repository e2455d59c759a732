"""Every format's fixture, saved in other ways and damaged."""

import random
from pathlib import Path

import pytest

from support import read

FIXTURES = sorted((Path(__file__).parent / "fixtures").iterdir())
BINARY = (".mrc", ".xlsx", ".xls", ".ods")
every_fixture = pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)


def titles(data, name):
    records, problems = read(data, name)
    # A reader that stumbles over a shape has a fault, even though the build survives it.
    assert [problem for problem in problems if problem.kind == "unexpected"] == []
    return [record.title.plain for record in records], problems


@pytest.mark.parametrize("path", [path for path in FIXTURES if path.suffix not in BINARY], ids=lambda path: path.name)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"], ids=["crlf", "cr"])
def test_encodings_and_line_ends_change_nothing(path, encoding, line_end):
    if (encoding, line_end) == ("cp1252", "\r"):  # only the classic Mac ends lines so, and chardet knows that
        encoding = "mac-roman"
    text = path.read_text(encoding="utf-8-sig").encode(encoding, "replace").decode(encoding)
    expected = read(text.encode(), path.name)
    assert expected[0]
    records, problems = read(text.replace("\n", line_end).encode(encoding), path.name)
    if encoding in ("cp1252", "mac-roman"):
        problems = [problem for problem in problems if problem.kind != "guessed-encoding"]
    assert (records, problems) == expected


@every_fixture
def test_a_cut_off_file_keeps_the_records_before_the_cut(path):
    data = path.read_bytes()
    whole = read(data, path.name)[0]
    starts = sorted({record.place.line for record in whole})
    for cut in random.Random(1).sample(range(len(data)), 25):
        found, _ = titles(data[:cut], path.name)
        begun = [line for line in starts if line <= data.count(b"\n", 0, cut)]
        if path.suffix not in (*BINARY, ".cff") and begun:  # a CFF file is one document
            assert {record.title.plain for record in whole if record.place.line < begun[-1]} <= set(found), cut


@every_fixture
def test_a_changed_byte_loses_no_record_silently(path):
    data = path.read_bytes()
    whole, _ = titles(data, path.name)
    dice = random.Random(2)
    for _ in range(40):
        at = dice.randrange(len(data))
        change = dice.choice([b"", *(bytes([sign]) for sign in b'{}<>"&,\\\n\x00\xff$0')])
        found, problems = titles(data[:at] + change + data[at + 1 :], path.name)
        assert len(found) >= len(whole) or problems, (at, change)
