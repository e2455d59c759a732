"""Bytes to text: what is set or declared is heeded, and a guess is doubted."""

import json
import tomllib

import pytest

from bibsite import readers
from bibsite.config.reading import Reading
from support import bibsite, exported, read, read_one, write

POLISH = "Różne stawy Łodzi"
RUSSIAN = "Тростники северных прудов"


def entry(title):
    return f"@book{{a,\n title = {{{title}}}, year = 2020}}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_no_guess(encoding):
    assert read_one(entry(POLISH).encode(encoding)).title.plain == POLISH


@pytest.mark.parametrize("around", ["BMJ papers\n{}", "{}\x1a", "{}" + "\0" * 50, "% a ~{{<:Ky2;S#,NpJ)l6HK~}}\n{}"])
def test_text_that_looks_like_something_else_is_read(around):
    assert read_one(around.format(entry("Reeds")).encode()).title.plain == "Reeds"


@pytest.mark.parametrize(
    ("title", "encoding"), [("Das »Maß« der Teiche", "cp1252"), (RUSSIAN, "cp1251"), ("北方芦苇群落的季节变化", "gbk")]
)
def test_a_guess_is_doubted_at_its_first_letter_with_the_setting_that_ends_the_doubt(tmp_path, title, encoding):
    data = entry(title).encode(encoding)
    (record,), (doubt,) = read(data, "old [1].bib")
    assert (record.title.plain, doubt.severity, doubt.place.line) == (title, "doubt", 2)
    assert "reading.encodings" in doubt.message

    write(tmp_path, {"old [1].bib": data})
    library = readers.read(tmp_path, Reading(**tomllib.loads(doubt.fix)["reading"]), pytest.fail)
    assert library.records[0].title.plain == title


@pytest.mark.parametrize("saved_as", ["cp1250", "utf-8"])
def test_a_declaration_is_heeded_unless_the_file_was_saved_again_as_utf_8(saved_as):
    assert read_one(("% Encoding: Cp1250\n" + entry(POLISH)).encode(saved_as)).title.plain == POLISH
    mods = f'<?xml version="1.0" encoding="windows-1250"?><mods><titleInfo><title>{POLISH}</title></titleInfo></mods>'
    assert read_one(mods.encode(saved_as)).title.plain == POLISH


@pytest.mark.parametrize("declared", ["UTF-8", "nonsense"])
def test_an_untrue_declaration_leaves_a_guess(declared):
    (record,), problems = read(f"% Encoding: {declared}\n{entry(RUSSIAN)}".encode("cp1251"))
    assert (record.title.plain, [problem.kind for problem in problems]) == (RUSSIAN, ["guessed-encoding"])


def test_a_file_s_own_setting_beats_a_glob_and_its_declaration(tmp_path):
    declaring = "% Encoding: Cp1252\n" + entry(POLISH)
    write(tmp_path, {"old/a.bib": entry(RUSSIAN).encode("cp866"), "old/b.bib": declaring.encode("cp852")})
    library = readers.read(tmp_path, Reading(encodings={"old/*": "cp866", "old/b.bib": "IBM852"}), pytest.fail)
    assert [record.title.plain for record in library.records] == [RUSSIAN, POLISH]


def test_a_new_setting_is_heeded_by_a_warm_build(tmp_path):
    write(tmp_path, {"records/a.bib": entry(RUSSIAN).encode("cp866")})
    assert exported(tmp_path)[0]["title"] != RUSSIAN
    bibsite(tmp_path, "export", "--format", "csl-json")
    write(tmp_path, {"bibsite.toml": '[reading.encodings]\n"*.bib" = "cp866"\n'})
    assert json.loads(bibsite(tmp_path, "export", "--format", "csl-json").stdout)[0]["title"] == RUSSIAN


def test_an_unknown_encoding_in_the_settings_is_refused():
    with pytest.raises(ValueError, match="klingon"):
        Reading(encodings={"*.bib": "klingon"})


def test_one_pasted_windows_entry_does_not_garble_utf_8(tmp_path):
    own = "@book{a, author = {Möwe, Jörg}, title = {The “Süd” pond – revisited}, year = 2020}\n"
    pasted = "@book{b, title = {Les étangs}, year = 2021}\n"
    write(tmp_path, {"records/a.bib": (entry("Reeds of the far north") + own).encode() + pasted.encode("cp1252")})
    titles = {work["title"] for work in exported(tmp_path)}
    assert len(titles) == 3 and "The “Süd” pond – revisited" in titles
    # One letter is too little to tell its encoding by, so the owner is asked.
    assert "its encoding was guessed" in bibsite(tmp_path, "check").stderr
