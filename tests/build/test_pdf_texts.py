"""The text of attached PDFs in the search index."""

import lab
from bibsite import config
from bibsite.commands import check
from bibsite.readers import pdf_text
from documents import pdf

RECORD = {"records/reeds.md": "---\ntitle: Reeds\nauthors: [Ida Voss]\ndate: 2020\npdf: reeds.pdf\n---\n"}
SETTING = {"bibsite.toml": "[site]\nsearch_pdfs = true\n"}


def index(folder, files):
    site = lab.site_of(folder, files)
    return "".join(shard.read_text(encoding="utf-8") for shard in site.glob("search/v*.0.js"))


def test_a_pdf_is_searched_only_with_the_setting(tmp_path):
    assert "bittern" not in index(tmp_path, RECORD | {"records/reeds.pdf": pdf("A bit-\ntern flew")})
    assert "bittern" in index(tmp_path, SETTING)


def test_a_pdf_is_read_again_only_when_it_changes(tmp_path, monkeypatch):
    read, words = [], pdf_text.words
    monkeypatch.setattr(pdf_text, "words", lambda path: read.append(path.name) or words(path))
    index(tmp_path, RECORD | SETTING | {"records/reeds.pdf": pdf("A bittern")})
    assert "bittern" in index(tmp_path, {"records/pages/about.md": "New."})
    assert read == ["reeds.pdf"]
    changed = index(tmp_path, {"records/reeds.pdf": pdf("A heron")})
    assert "heron" in changed
    assert "bittern" not in changed


def test_a_pdf_without_text_is_a_doubt(tmp_path, monkeypatch):
    for name, content in {"scan": pdf(""), "locked": pdf("Words", "secret"), "cut": pdf("Words")[:90]}.items():
        lab.site_of(tmp_path / name, RECORD | SETTING | {"records/reeds.pdf": content})
        monkeypatch.chdir(tmp_path / name)
        problems = check.check(config.load(), lambda *progress: None)
        assert [problem.severity for problem in problems if problem.kind == "pdf-without-text"] == ["doubt"]
