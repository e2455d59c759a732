import json

import pytest

from bibsite.cli import github
from bibsite.problems import Place, error, warning
from support import bibsite, write


@pytest.fixture
def summary(tmp_path, monkeypatch):
    (tmp_path / "lab/records").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "lab")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    return tmp_path / "summary.md"


def test_annotations_name_the_file_from_the_top_of_the_repository(summary, capsys):
    github.annotate([warning("k", None, "large"), error("k", Place("a, 100%.bib", 7), "5%\n::stop")], "records")
    assert capsys.readouterr().err.splitlines() == [
        "::error file=lab/records/a%2C 100%25.bib,line=7::5%25%0A::stop",
        "::warning::large",
    ]


def test_a_records_text_is_no_markup_in_the_summary(summary):
    github.annotate([error("k", Place("a.bib", 7), "<img> | [a](b)\n# c")], "records")
    assert "1 error, 0 warnings" in summary.read_text()
    assert "| error | lab/records/a.bib:7 | &#60;img&#62; &#124; &#91;a&#93;(b) &#35; c |" in summary.read_text()


def test_many_warnings_crowd_out_no_error(summary, capsys):
    found = [warning("k", Place("a.bib", line), "ü" * 200) for line in range(5000)]
    github.annotate([*found, error("k", Place("z.bib"), "lost")], "records")
    assert len(capsys.readouterr().err.splitlines()) == 11
    assert summary.stat().st_size < 2**20
    text = summary.read_text(encoding="utf-8")
    assert "| lost |" in text and "are in the log" in text


def test_the_commands_annotate_records_and_settings_and_keep_their_output_clean(summary):
    actions = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    write(".", {"records/a.bib": "@misc{a, title = {Reeds}}\n@misc{b, title = {Cut"})
    done = bibsite(".", "export", "--format", "csl-json", env=actions)
    assert len(json.loads(done.stdout)) == 1
    assert "\n::error file=records/a.bib,line=2::" in done.stderr
    write(".", {"bibsite.toml": "# Mine\ntitel = 1"})
    assert "\n::error file=bibsite.toml,line=2::unknown setting" in bibsite(".", "build", env=actions).stderr
    assert "records/a.bib:2" in summary.read_text() and "bibsite.toml:2" in summary.read_text()
