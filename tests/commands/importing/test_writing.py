from pathlib import Path

import pytest

from bibsite import config
from bibsite.commands.importing import writing
from bibsite.commands.importing.plan import File
from bibsite.problems import Refusal
from support import bibsite, files_of, write


def carry_out(folder, *files, sources=()):
    settings = config.load(folder)
    steps = writing.steps(files, sources, settings)
    writing.write(steps, settings)
    return [step.state for step in steps]


def test_files_are_created_or_copied_once(tmp_path):
    write(tmp_path, {"old/a.pdf": b"%PDF"})
    files = File("a/b.md", b"b"), File("a.pdf", tmp_path / "old/a.pdf"), File("bibsite.toml", b"", in_records=False)
    assert carry_out(tmp_path, *files) == ["new"] * 3
    after = {"old/a.pdf": b"%PDF", "records/a/b.md": b"b", "records/a.pdf": b"%PDF", "bibsite.toml": b""}
    assert files_of(tmp_path) == after
    assert carry_out(tmp_path, *files) == ["same"] * 3


def test_nothing_is_overwritten(tmp_path):
    write(tmp_path, {"records/a.md": b"edited"})
    assert carry_out(tmp_path, File("a.md", b"a"), File("b.md", b"1"), File("b.md", b"2")) == [
        "differs",
        "new",
        "differs",
    ]
    assert files_of(tmp_path) == {"records/a.md": b"edited", "records/b.md": b"1"}


@pytest.mark.parametrize(("name", "source"), [("../../a.md", "old"), ("a.md", ".")])
def test_nothing_is_written_outside_the_project_or_inside_the_source(tmp_path, name, source):
    with pytest.raises(Refusal):
        carry_out(tmp_path, File("first.md", b""), File(name, b""), sources=[Path(tmp_path, source)])
    assert files_of(tmp_path) == {}


def test_a_path_of_no_known_kind_is_named(tmp_path):
    write(tmp_path, {"tune.mp3": b"\0"})
    done = bibsite(tmp_path, "import", "tune.mp3")
    assert done.returncode == 2 and done.stderr.startswith("tune.mp3:1: error: `import` does not know this")
