"""The built-in styles beside pandoc's, on invented works of every kind."""

import tomllib
from pathlib import Path

import pytest

from bibsite.cite import styles
from cite.peer import by_pandoc, ours
from cite.specimens import KINDS


@pytest.mark.parametrize("style", styles.LABELS)
def test_every_kind_of_work_is_written_as_pandoc_writes_it_or_departs_for_a_stated_reason(style, tmp_path):
    departures = tomllib.loads(Path(__file__).with_name("departures.toml").read_text(encoding="utf-8"))[style]
    theirs = dict(zip(KINDS, by_pandoc(KINDS.values(), style, tmp_path), strict=True))
    assert {kind: ours(work, style) for kind, work in KINDS.items()} == theirs | departures
