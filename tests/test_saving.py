"""A user's file is written whole or not at all."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bibsite import config, saving
from bibsite.commands import fetching
from support import bibsite, files_of, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs limits, links and devices")
RECORDS = {"records/a.bib": f"@misc{{a, title = {{Reeds}}, abstract = {{{'Reeds sway. ' * 200}}}}}"}
EXPORT = ("export", "--format", "bibtex", "--no-cache", "-o")


def little_room(size=1000):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix
@pytest.mark.parametrize("old", ["absent", "plain", "linked"])
def test_an_export_that_runs_out_of_room_changes_nothing(tmp_path, old):
    write(tmp_path, RECORDS | ({} if old == "absent" else {"out.bib": "Old"}))
    if old == "linked":
        os.link(tmp_path / "out.bib", tmp_path / "twin.bib")
    before = files_of(tmp_path)
    done = bibsite(tmp_path, *EXPORT, "out.bib", preexec_fn=little_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (done.returncode, done.stderr) == (2, "out.bib: error: this file was not saved: File too large\n")
    assert files_of(tmp_path) == before


@posix
def test_an_init_that_runs_out_of_room_leaves_no_half_file_for_the_next_to_keep(tmp_path):
    flags = ("--install-from", "https://example.org/bibsite.tar.gz")
    failed = bibsite(tmp_path, "init", "a", *flags, preexec_fn=little_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (failed.returncode, "this file was not saved" in failed.stderr) == (2, True)
    for folder in "ab":
        bibsite(tmp_path, "init", folder, *flags)
    assert files_of(tmp_path / "a") == files_of(tmp_path / "b")


@posix
def test_an_init_that_had_room_only_for_the_workflow_is_completed_by_the_next(tmp_path):
    failed = bibsite(
        tmp_path, "init", "a", preexec_fn=lambda: little_room(20_000), env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert failed.returncode == 2 and (tmp_path / "a/.github/workflows/pages.yml").exists()
    for folder in "ab":
        bibsite(tmp_path, "init", folder)
    assert files_of(tmp_path / "a") == files_of(tmp_path / "b")


@posix
def test_a_build_that_runs_out_of_room_names_the_site_and_leaves_it(tmp_path):
    write(tmp_path, RECORDS)
    bibsite(tmp_path, "build")
    before = files_of(tmp_path / "site")
    write(tmp_path, {"records/b.bib": "@misc{b, title = {Sedges}}"})
    done = bibsite(tmp_path, "build", preexec_fn=little_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode == 2 and done.stderr.startswith("site: error: the site could not be written: File too large")
    assert files_of(tmp_path / "site") == before


@posix
def test_standard_output_is_written_to_and_not_replaced(tmp_path):
    write(tmp_path, RECORDS | {"log": "Before\n"})
    assert bibsite(tmp_path, *EXPORT, "/dev/stdout").stdout.startswith("@misc")
    with (tmp_path / "log").open("ab") as log:
        subprocess.run([sys.executable, "-m", "bibsite", *EXPORT, "/dev/stdout"], cwd=tmp_path, stdout=log, check=True)
    assert (tmp_path / "log").read_text().startswith("Before\n@misc")


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_and_permissions_stay(tmp_path, link):
    write(tmp_path, {"real": "Old and long"})
    (tmp_path / "real").chmod(0o640)
    link(tmp_path / "real", tmp_path / "link")
    saving.save(tmp_path / "link", b"New")
    assert files_of(tmp_path) == {"real": b"New", "link": b"New"}
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


def test_a_file_that_cannot_be_replaced_is_written_in_place(tmp_path, monkeypatch):
    def mounted(*paths):
        raise OSError(errno.EBUSY, "Device or resource busy")

    write(tmp_path, {"out": "Old and long"})
    monkeypatch.setattr(Path, "replace", mounted)
    saving.save(tmp_path / "out", b"New")
    assert files_of(tmp_path) == {"out": b"New"}


def test_fetched_records_are_removed_only_once_their_successors_are_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"records/old.bib": "Old", "records/new.json/in the way": ""})
    with pytest.raises(OSError, match=r"new\.json"):
        fetching.save({"old.bib": None, "new.json": b"[]"}, config.load())
    assert Path("records/old.bib").exists()
