import re
import subprocess
import unicodedata

import pytest
from msgspec import structs

from bibsite import merge
from bibsite.merge import addresses
from merge.folder import by_key, entry, note, records_of, work, works
from support import tool, write

STEM = "voss-2020-reeds-of-the-far-northern-ponds"
DOI = "10.5555/reeds"
RIS = "TY  - JOUR\nAU  - Voss, Ida\nAU  - Brandt, Otis\nTI  - Reeds of the far northern ponds\nPY  - 2020\nER  -\n"


def test_the_scheme_never_changes():
    """Published links and citations depend on these very values."""
    assert (work(RIS).slug, work(RIS).key) == (STEM, "voss2020reeds-1c0a")
    rivals = (
        entry("a", journal="Ponds"),
        entry("b", journal="Lakes", doi=DOI),
        entry("c", journal="Lakes", doi=DOI + "2"),
    )
    assert [by_key(works(*rivals))[key].slug.removeprefix(STEM) for key in "abc"] == ["-140397", "-2ea3d6", "-28801d"]


@pytest.mark.parametrize(
    ("fields", "slug"),
    [
        ({"author": "de Marn, Tilde", "title": "Über <i>Schilf</i>?", "doi": DOI}, "marn-2020-uber-schilf"),
        ({"author": None, "editor": "Quill, S.", "title": "Reeds", "year": "in press"}, "quill-reeds"),
        ({"author": "王, 小明", "title": "芦苇"}, "wang-2020-luwei"),
        ({"author": None, "year": None, "title": "../CON"}, "con-x"),
        ({"author": None, "year": None, "title": "???"}, "untitled"),
        ({"author": None, "year": None, "title": None, "doi": DOI}, "10-5555-reeds"),
        ({"title": "Reeds 1a2b3c"}, "voss-2020-reeds-1a2b3c-x"),
    ],
)
def test_slugs(fields, slug):
    assert work(entry("a", **fields)).slug == slug


def test_a_second_record_that_agrees_adds_no_address():
    found = work(entry("a"), entry("b", doi=DOI, journal="Ponds", author="Voss, Ida Karin and Brandt, O."))
    assert (found.slug, found.former_slugs) == (STEM, ())


def test_a_corrected_year_keeps_the_old_address():
    found = work(entry("a", doi=DOI), entry("b", doi=DOI, date="2021-01-05", year=None))
    assert (found.slug, found.former_slugs) == (STEM.replace("2020", "2021"), (STEM,))


def test_the_owners_correction_moves_nothing():
    assert work(entry("a"), note("key: a", "title: Sedges", "date: 1999")).slug == STEM


def test_a_moved_sites_addresses_are_aliases():
    moved, other = records_of(entry("a"), entry("b"))
    moved = structs.replace(moved, old_addresses=("/publication/reeds/",))
    for records in ([moved], [moved, other]):
        assert [each.aliases for each in merge.into_works(records, pytest.fail)] == [("/publication/reeds/",)]


def test_rivals_both_claim_the_bare_address_and_keep_their_own_once_joined():
    rivals = entry("a", doi=DOI), entry("b", doi="10.5555/b")
    apart = works(*rivals)
    assert all(STEM in each.former_slugs for each in apart)
    joined = work(*rivals, note("key: a", "same_as: [b]"))
    assert joined.slug == STEM and {each.slug for each in apart} <= set(joined.former_slugs)
    left = work(*rivals, note("key: b", "hidden: true"))
    assert by_key(apart)["a"].slug in left.former_slugs and by_key(apart)["b"].slug not in left.former_slugs


def test_tags_that_collide_by_chance_cost_nobody_an_address(monkeypatch):
    real = addresses.digest
    monkeypatch.setattr(addresses, "digest", lambda text, length: real(text, 1 if length == 5 else length))
    found = works(*(entry(f"k{n}", pages=n % 20 + 2, doi=f"10.5555/{n + 1}") for n in range(60)))
    assert len({each.slug for each in found}) == 60


def test_every_key_that_was_cited_is_kept():
    found = work(entry("DBLP:conf/x/Voss20"), entry("voss20", ids="reeds"), RIS)
    assert (found.key, found.other_keys) == ("voss20", ("DBLP:conf/x/Voss20", "reeds", work(RIS).key))


def test_a_made_key_outlasts_a_similar_work():
    assert work(RIS).key in [each.key for each in works(RIS, RIS.replace("ponds", "lakes"))]


def test_a_contested_key_stays_with_the_older_work():
    new, old = works(entry("Voss", title="Sedges", year=2021), entry("voss"))
    assert old.key == "voss" and re.fullmatch("Voss-[0-9a-f]{8}", new.key)


@pytest.mark.parametrize("program", ["bibtex", "biber"])
def test_bibtex_and_biber_accept_the_keys(program, tmp_path):
    written = ("a(b)", "50%", "o'neil", "a#b", "müller", "a/b:c+d", "a&b", "same", "SAME", "a=b", "a$^~b")
    found = works(*(entry(key, title=f"Reeds {n}") for n, key in enumerate(written)), RIS)
    assert {"müller", "a/b:c+d", "a&b", "a$^~b"} < {each.key for each in found}
    bib = "".join(f"@misc{{{each.key}, title = {{Reeds}}}}\n" for each in found)
    style = "ENTRY{title}{}{} FUNCTION{misc}{cite$ write$ newline$} READ ITERATE{call.type$}\n"
    write(tmp_path, {"a.bib": bib, "a.bst": style, "a.aux": "\\citation{*}\n\\bibdata{a}\n\\bibstyle{a}\n"})
    arguments, output = (["a"], "a.bbl") if program == "bibtex" else (["--tool", "a.bib"], "a_bibertool.bib")
    subprocess.run([tool(program), *arguments], cwd=tmp_path, check=True, capture_output=True)
    listed = unicodedata.normalize("NFC", (tmp_path / output).read_text(encoding="utf-8"))
    assert len(found) == 12 and all(each.key in listed for each in found)


def editorial(month, more=""):
    return f"TY  - JOUR\nAU  - Voss, Ida\nTI  - Editorial\nDA  - 2020/{month}/01\n{more}ER  -\n"


@pytest.mark.parametrize("more", ["AB  - On reeds.\n", "KW  - reeds\n", "LA  - en\n", "PB  - Pond Press\n"])
def test_a_better_reading_moves_no_work_that_its_date_tells_apart(more):
    before, after = (works(editorial("03", added), editorial("09", added)) for added in ("", more))
    assert len(before) == 2 and [(w.slug, w.key) for w in before] == [(w.slug, w.key) for w in after]


def test_the_first_releases_last_tags_and_keys_still_lead_to_their_works():
    september, march = works(editorial("03"), editorial("09"))
    assert "voss-2020-editorial-4b3970da21c09814" in september.former_slugs
    assert "voss-2020-editorial-41030e10eebe9a7f" in march.former_slugs
    assert "voss2020editorial-733e" in march.other_keys
