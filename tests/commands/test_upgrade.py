from pathlib import Path

import pytest

from bibsite.commands.init import pin
from support import files_of, write

PAGES, SYNC = Path(".github/workflows/pages.yml"), Path(".github/workflows/sync.yml")
OLD, NEW = (f"git+https://example.org/lab/bibsite.git@{tag}" for tag in ("v1", "v2"))
FIRST_RELEASE = {path.name: path.read_text() for path in (Path(__file__).parent / "fixtures/workflows-0.1.0").iterdir()}
FIRST_WHEEL = ".github/bibsite-0.1.0-py3-none-any.whl"


@pytest.fixture
def upgrade(run):
    return lambda *arguments: run("init", "--upgrade", "--install-from", NEW, *arguments)


def replace(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode()))


def start_as_the_first_release(folder="."):
    write(folder, {PAGES: FIRST_RELEASE["pages.yml"], SYNC: FIRST_RELEASE["sync.yml"], FIRST_WHEEL: "a wheel"})


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_upgrade_gives_what_a_new_folder_gets(run, upgrade, monkeypatch, line_end):
    write(".", {"bibsite-0.0.1-py3-none-any.whl": "a wheel"})
    with monkeypatch.context() as earlier:
        earlier.setattr(pin, "PYTHON", "3.12")
        run("init", "lab", "--weekly-sync", "--install-from", "bibsite-0.0.1-py3-none-any.whl")
    for path in ("lab" / PAGES, "lab" / SYNC, Path("lab", pin.REQUIREMENTS), Path("lab", pin.CONSTRAINTS)):
        replace(path, "\n", line_end)
    run("init", "new", "--weekly-sync", "--install-from", NEW)
    assert "Updated lab/.github/workflows/pages.yml" in upgrade("lab").stdout
    assert files_of(Path("lab/.github")) == files_of(Path("new/.github"))
    assert upgrade("lab").stdout.strip() == "Nothing had to change."


@pytest.mark.parametrize("source", [f"./{FIRST_WHEEL}", OLD, "https://example.org/bibsite.zip"])
def test_the_first_releases_workflows_are_upgraded_with_their_branch_and_folder(run, upgrade, source):
    start_as_the_first_release("lab")
    for folder in ("lab", "new"):
        write(folder, {"bibsite.toml": 'records = "études"\n'})
    write("lab", {"README.md": f'pip install "./{FIRST_WHEEL}"'})
    write("new", {".git/HEAD": "ref: refs/heads/trunk\n"})
    for path in (PAGES, SYNC):
        replace("lab" / path, f"./{FIRST_WHEEL}", source)
    replace("lab" / PAGES, '"master"', '"master", "trunk"')
    replace("lab" / SYNC, '"records"', '"études"')
    run("init", "new", "--weekly-sync", "--install-from", NEW)
    assert "README.md names a removed file" in upgrade("lab").stdout
    assert files_of(Path("lab/.github")) == files_of(Path("new/.github"))


def test_a_sync_beside_another_site_still_publishes_nothing(upgrade):
    write(".", {SYNC: FIRST_RELEASE["sync-alone.yml"]})
    upgrade()
    assert pin.REQUIREMENTS in SYNC.read_text() and "publish:" not in SYNC.read_text()
    assert not PAGES.exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bibsite build", "bibsite build --strict"),
        ('.whl"', '.whl[csl]"'),
        ('"main", ', ""),
        ("jobs:", "# Mine\njobs:"),
    ],
)
def test_an_edited_workflow_of_the_first_release_keeps_its_text_and_its_wheel(upgrade, old, new):
    start_as_the_first_release()
    replace(PAGES, old, new)
    before = PAGES.read_bytes()
    printed = upgrade().stdout
    assert (PAGES.read_bytes(), Path(FIRST_WHEEL).read_text()) == (before, "a wheel")
    assert f"{PAGES.as_posix()} still installs what it did" in printed
    assert pin.REQUIREMENTS in SYNC.read_text()


def test_an_edited_workflow_is_left_alone_and_installs_the_new_bibsite(run, upgrade):
    run("init", "--install-from", OLD)
    replace(PAGES, pin.PYTHON, "3.13")
    before = PAGES.read_bytes()
    printed = upgrade().stdout
    assert PAGES.read_bytes() == before
    assert f"Kept your edited {PAGES.as_posix()}" in printed and "still installs" not in printed
    assert Path(pin.REQUIREMENTS).read_text().splitlines()[-1] == NEW


@pytest.mark.parametrize("path", [pin.REQUIREMENTS, pin.CONSTRAINTS])
def test_edited_pins_stop_the_upgrade(run, upgrade, path):
    run("init", "--install-from", OLD)
    write(".", {path: Path(path).read_text() + "reeds==1.0\n"})
    before = files_of(Path())
    done = upgrade()
    assert (done.exit_code, files_of(Path())) == (2, before)
    assert f"{path}:1: error" in done.stderr


@pytest.mark.parametrize("arguments", [(), ("missing",), ("--weekly-sync",)])
def test_an_upgrade_starts_nothing(upgrade, arguments):
    assert upgrade(*arguments).exit_code == 2
    assert list(Path().iterdir()) == []


def test_a_sync_added_to_the_first_releases_folder_gets_this_bibsite(run):
    write(".", {PAGES: FIRST_RELEASE["pages.yml"], FIRST_WHEEL: "a wheel"})
    run("init")
    assert (PAGES.read_text(), Path(FIRST_WHEEL).read_text()) == (FIRST_RELEASE["pages.yml"], "a wheel")
    assert f"Removed {FIRST_WHEEL}" in run("init", "--weekly-sync").stdout
    assert pin.REQUIREMENTS in PAGES.read_text()
    assert not Path(FIRST_WHEEL).exists()
    assert Path(Path(pin.REQUIREMENTS).read_text().splitlines()[-1]).read_bytes() == pin.pack()


def test_a_sync_added_beside_an_edited_workflow_says_how_to_have_one_bibsite(run):
    edited = FIRST_RELEASE["pages.yml"] + "# Mine\n"
    write(".", {PAGES: edited, FIRST_WHEEL: "a wheel"})
    assert f"{PAGES.as_posix()} still installs what it did" in run("init", "--weekly-sync").stdout
    assert (PAGES.read_text(), Path(FIRST_WHEEL).read_text()) == (edited, "a wheel")
