"""A hidden work leaves the site, whatever has become of the manifest and whoever holds the files."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from bibsite import build, config, saving
from bibsite.commands.check import check
from bibsite.output import leftovers, manifest
from bibsite.problems import Refusal
from support import files_of, tool, write

SITE = Path("site")
LIST = SITE / manifest.FILE
HIDE = {"records/hide.md": "---\nkey: b\nhidden: true\n---\n"}
LAB = {
    "bibsite.toml": 'base_url = "https://example.org/"',
    "records/a.bib": "@article{a, author = {Voss, Ida}, title = {Reeds}, year = 2020}\n"
    "@article{b, author = {Brandt, Otis}, title = {Sedges}, year = 2021, pdf = {b.pdf}, data = {b.png}}",
    "records/b.pdf": "Sedges",
    "records/b.png": "Sedges",
    "records/b.md": "---\nkey: b\naliases: [/old/sedges.html]\n---\n",
    "records/people/otis.md": "---\nname: Otis Brandt\n---\n",
}


def run(output="site", *, cache=False, strict=True):
    outcome = build.build(config.load(output=output), build.Options(cache=cache, strict=strict))
    assert outcome.written, outcome.problems
    return " ".join(problem.message for problem in outcome.problems)


def clean():
    run("clean")
    return files_of(Path("clean"))


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(saving, "_PAUSES", (0.001,) * 3)
    write(".", LAB)
    run(cache=True)


def test_every_kind_of_file_but_assets_and_attachments_has_a_mark():
    unmarked = [name for name in manifest.read(SITE) if not leftovers.is_marked(name, SITE / name)]
    assert [name for name in unmarked if not name.startswith("assets/") and not name.endswith((".pdf", ".png"))] == []


@pytest.mark.parametrize("cache", [False, True])
@pytest.mark.parametrize("lost", [[manifest.FILE], [manifest.FILE, "index.html"]])
def test_without_a_manifest_the_site_becomes_a_clean_one(lost, cache):
    for name in lost:
        (SITE / name).unlink()
    Path("records/people/otis.md").unlink()
    write(".", HIDE | {"bibsite.toml": "[site]\ndownloads = []"})
    assert run(cache=cache) == ""
    assert files_of(SITE) == clean()


def test_both_sides_of_a_git_conflict_count():
    write(".", {"templates/head.html": "<!-- no generator tag -->", "base": LIST.read_bytes()})
    for side in ("ours", "theirs"):
        write(".", {"records/c.bib": f"@misc{{c, title = {{Rushes of {side}}}, year = 2022}}"})
        run(side)
        shutil.copytree(side, SITE, dirs_exist_ok=True)
    sides = [f"ours/{manifest.FILE}", "base", f"theirs/{manifest.FILE}"]
    LIST.write_bytes(subprocess.run([tool("git"), "merge-file", "-p", "--diff3", *sides], capture_output=True).stdout)
    assert b"<<<<<<<" in LIST.read_bytes()
    write(".", HIDE)
    run()
    assert files_of(SITE) == clean()


def test_files_with_conflicts_of_their_own_are_still_told():
    LIST.unlink()
    for name, data in files_of(SITE).items():
        if name.endswith((".bib", ".ris", ".json", ".js", ".xml", ".html")):
            write(SITE, {name: b"<<<<<<< HEAD\n=======\n" + data + b">>>>>>> theirs\n"})
    write(".", HIDE)
    assert (run(), files_of(SITE)) == ("", clean())


def test_what_may_be_the_owners_stays_and_is_named():
    page = (SITE / "index.html").read_bytes()
    named = ["404.html", "authors/notes.html", "search/mine.js", "downloads/cv.bib", "files/talk-202401.pdf"]
    theirs = dict.fromkeys(named, b"Mine") | {"copy.html": page, "2019/index.html": page}
    silent = {"CNAME": b"example.org", ".nojekyll": b"", "sub/index.html": page, f"sub/{manifest.FILE}": b""}
    write(".", {"templates/footer.html": '<a href="{{ root }}files/talk-202401.pdf">Talk</a>'})
    run()
    write(SITE, theirs | silent | {manifest.FILE: LIST.read_bytes() + b"copy.html\n"})
    write(".", HIDE)
    said = run()
    assert {name: (SITE / name).read_bytes() for name in theirs | silent} == theirs | silent
    assert {name for name in theirs | silent if f"site/{name}" in said.partition("yours")[2]} >= theirs.keys()
    assert "CNAME" not in said and "sub/" not in said
    assert not list(SITE.glob("publications/*sedges*"))


def test_pages_that_a_sound_manifest_lacks_are_named_until_they_go():
    (page,) = SITE.glob("publications/*sedges*.html")
    (SITE / ".bibsite-staging").mkdir()
    manifest.write(SITE, manifest.read(SITE) - {f"publications/{page.name}"})
    write(".", HIDE)
    assert page.name in run(cache=True) and page.name in run(cache=True)
    assert "leftover-files" in [problem.kind for problem in check(config.load(), lambda *step: None)]
    LIST.unlink()
    assert (run(cache=True), page.exists()) == ("", False)


def lock(monkeypatch, times, ending=""):
    """Deny the first changes to each file, as Windows does while another program has it open."""
    tries = {}

    def locked(change):
        def attempt(*paths, **options):
            name = str(paths[-1])
            tries[name] = tries.get(name, 0) + 1
            if name.startswith("site") and name.endswith(ending) and tries[name] <= times:
                raise PermissionError(13, "Access is denied", name)
            change(*paths, **options)

        return attempt

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, locked(getattr(os, name)))


def test_a_brief_lock_is_waited_for(monkeypatch):
    write(".", HIDE)
    lock(monkeypatch, 2)
    run()
    assert files_of(SITE) == clean()


def test_a_lasting_lock_holds_up_only_its_file_until_the_next_build(monkeypatch):
    write(".", HIDE)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"\.pdf: error: this is locked"):
        lock(patch, 99, ".pdf")
        run(cache=True)
    assert b"Sedges" not in (SITE / "index.html").read_bytes()
    run(cache=True)
    assert files_of(SITE) == clean()
