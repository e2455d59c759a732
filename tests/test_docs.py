"""The manual says what the program does."""

import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from bibsite import config
from support import REPOSITORY, read, write

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def documented_settings():
    return dict(re.findall(r"(?m)^\| `([\w.]+)` \| ?(.*?) ?\|", (REPOSITORY / "docs/settings.md").read_text("utf-8")))


def test_every_setting_is_documented_and_no_other():
    keys = set(config.keys())
    tables = {key.rpartition(".")[0] for key in keys}
    assert documented_settings().keys() - tables == keys - tables


def test_documented_defaults_are_the_real_ones():
    defaults = msgspec.json.decode(msgspec.json.encode(config.Config()))
    defaults |= {
        f"{table}.{key}": value
        for table, keys in defaults.items()
        if isinstance(keys, dict)
        for key, value in keys.items()
    }
    stated = {
        key: tomllib.loads(f"value = {default.strip('`')}")["value"]
        for key, default in documented_settings().items()
        if key in defaults and default.startswith("`")
    }
    assert len(stated) > 20
    assert stated == {key: defaults[key] for key in stated}


def test_the_examples_of_settings_load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = [page for page in PAGES if page.name != "templates.md"]  # its TOML is also interface words
    examples = [found for page in pages for found in re.findall(r"(?s)```toml\n(.*?)```", page.read_text("utf-8"))]
    assert examples
    for example in examples:
        write(tmp_path, {"bibsite.toml": example})
        assert msgspec.structs.replace(config.load(), origin=config.Origin()) != config.Config(), example


def test_every_format_is_documented():
    fixtures = (Path(__file__).parent / "readers/fixtures").iterdir()
    names = {record.format for path in fixtures for record in read(path.read_bytes(), path.name)[0]}
    manual = (REPOSITORY / "docs/formats.md").read_text("utf-8")
    assert {name for name in names if f"`{name}`" not in manual} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
