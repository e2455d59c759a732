"""`bibsite build`, as the contract describes it."""

import re
import shutil

import pytest

from support import REPOSITORY, bibsite, files_of, write

REEDS = "@article{a, author = {Voss, Ida}, title = {Reeds}, year = 2020}\n"
SEDGES = "@article{b, author = {Brandt, Otis}, title = {Sedges}, year = 2021}\n"
BROKEN = "@article{c, title = {Cut\n"
BAD_DOI = "@article{d, title = {Rushes}, doi = {not one}}\n"


def pages(folder):
    return sorted(path.name for path in (folder / "site/publications").iterdir())


def test_the_example_builds_with_no_problem(tmp_path):
    shutil.copytree(REPOSITORY / "records", tmp_path / "records")
    done = bibsite(tmp_path, "build", "--strict")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(
        r"Built site \(.*\): 6 files, 5 records, 3 works, 18 people, 0 problems, [\d.]+ s\n", done.stdout
    )


def test_a_bad_record_costs_only_itself_and_is_named_again_by_a_warm_build(tmp_path):
    write(tmp_path, {"records/a.bib": REEDS + BROKEN})
    cold, warm = bibsite(tmp_path, "build"), bibsite(tmp_path, "build")
    assert cold.stderr.startswith("records/a.bib:2: error: ")
    assert (cold.returncode, warm.returncode, warm.stderr, len(pages(tmp_path))) == (1, 1, cold.stderr, 1)


def test_a_warning_fails_only_a_strict_build(tmp_path):
    write(tmp_path, {"records/a.bib": BAD_DOI})
    assert bibsite(tmp_path, "build", "--strict").returncode == 1
    assert not (tmp_path / "site").exists()
    assert [bibsite(tmp_path, "build", *flags).returncode for flags in ((), ("--strict",))] == [0, 1]


FAILURES = {
    "strict": ({"records/b.bib": SEDGES + BAD_DOI}, ["--strict"], 1, "records/b.bib:2: warning:"),
    "no readable record": ({"records/a.bib": BROKEN}, [], 2, "records/a.bib:1: error:"),
    "no such folder": ({}, ["elsewhere"], 2, "elsewhere: error:"),
    "an unknown setting": ({"bibsite.toml": 'titel = "x"'}, [], 2, "did you mean `title`?"),
    "a setting of the wrong type": ({"bibsite.toml": "# Ours\ntitle = 3"}, [], 2, "bibsite.toml:2: error:"),
    "a bad base URL": ({}, ["--base-url", "example.org"], 2, "base_url"),
    "a broken template": ({"templates/author.html": "x\n{{ nothing }}"}, [], 2, "templates/author.html:2: error:"),
}


@pytest.mark.parametrize(("files", "flags", "status", "said"), FAILURES.values(), ids=list(FAILURES))
def test_a_failed_build_leaves_the_site_untouched(tmp_path, files, flags, status, said):
    write(tmp_path, {"records/a.bib": REEDS})
    bibsite(tmp_path, "build")
    before = files_of(tmp_path / "site")
    write(tmp_path, files)
    done = bibsite(tmp_path, "build", *flags)
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr
    assert files_of(tmp_path / "site") == before


@pytest.mark.parametrize("output", ["records", ".", "records/site"])
def test_the_output_may_not_overlap_the_records(tmp_path, output):
    write(tmp_path, {"records/a.bib": REEDS})
    assert bibsite(tmp_path, "build", "-o", output).returncode == 2
    assert list(files_of(tmp_path)) == ["records/a.bib"]


def test_one_file_may_lie_beside_the_output(tmp_path):
    write(tmp_path, {"a.bib": REEDS, "b.bib": SEDGES})
    assert bibsite(tmp_path, "build", "a.bib").returncode == 0
    assert len(pages(tmp_path)) == 1


def test_somebody_elses_site_is_refused(tmp_path):
    write(tmp_path, {"records/a.bib": REEDS, "site/index.html": "Mine"})
    assert bibsite(tmp_path, "build").returncode == 2
    assert files_of(tmp_path / "site") == {"index.html": b"Mine"}


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_stale_pages_go_and_other_files_stay(tmp_path, flags):
    theirs = {"site/CNAME": "example.org", "site/404.html": "Mine", "site/authors/notes.html": "Mine"}
    write(tmp_path, {"records/a.bib": REEDS + SEDGES} | theirs)
    bibsite(tmp_path, "build", *flags)
    write(tmp_path, {"records/a.bib": REEDS})
    done = bibsite(tmp_path, "build", *flags)
    assert len(pages(tmp_path)) == 1
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs
    assert "404.html was not written by bibsite" in done.stderr
    assert (tmp_path / ".bibsite-cache").exists() == (not flags)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    write(tmp_path, {"records/a.bib": REEDS, ".bibsite-cache": "a file in its place"})
    done = bibsite(tmp_path, "build")
    assert (done.returncode, done.stderr) == (0, "")


def test_half_a_character_costs_no_other_record(tmp_path):
    write(tmp_path, {"records/a.json": '[{"id": "\\ud800", "type": "book", "title": "A", "annote": "\\ud800"},\n'
                                       '{"id": "b", "type": "book", "title": "Ponds"}]'})  # fmt: skip
    assert "bibsite's fault" not in bibsite(tmp_path, "build").stderr
    assert any("ponds" in name for name in pages(tmp_path))
