"""A mistake in a reader is called bibsite's own."""

import pytest
from click.testing import CliRunner

from bibsite.cli import main
from bibsite.harvest import sources
from bibsite.readers.tidy import doubts
from support import write


@pytest.fixture(autouse=True)
def mistaken_reader(tmp_path, monkeypatch):
    right = doubts.damage

    def mistaken(record):
        return right(record) if record.key == "a" else record.no_such_field

    monkeypatch.setattr(doubts, "damage", mistaken)
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"records/a.bib": "".join(f"@misc{{{key}, title = {{Reeds {key}}}}}\n" for key in "abc")})


@pytest.mark.parametrize("command", ["check", "export --format ris"])
def test_the_message_takes_the_blame_and_leads_to_the_traceback(command):
    done = CliRunner().invoke(main, command)
    assert (done.exit_code, "Traceback" in done.stderr, "export it again" in done.stderr) == (1, False, False)
    assert done.stderr.startswith("records/a.bib:2: error: bibsite failed while reading this (AttributeError: ")
    assert "bibsite's fault" in done.stderr and "BIBSITE_TRACEBACK=1" in done.stderr

    again = CliRunner().invoke(main, command, env={"BIBSITE_TRACEBACK": "1"})  # the export now reads the cache
    assert (again.stderr.count("Traceback"), "in mistaken" in again.stderr) == (1, True)


def test_sync_does_not_blame_the_source(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "fetch", lambda *_: sources.Download(b"@misc{d, title = {Sedges}}"))
    write(tmp_path, {"bibsite.toml": '[[sources]]\nurl = "http://127.0.0.1/a.bib"'})
    said = CliRunner().invoke(main, "sync", env={"BIBSITE_TRACEBACK": "1"}).stderr
    assert ("bibsite's fault" in said, "in mistaken" in said, "damaged" in said) == (True, True, False)
