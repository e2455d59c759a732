"""bibsite from Python and its plug-ins, with the examples of docs/python.md."""

import re
import subprocess
import sys

import pytest

import bibsite as package
from bibsite import build, config, readers
from support import REPOSITORY, bibsite, exported, files_of, write

GUIDE = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8")
TABLE, READER, FILTER = re.findall(r"(?s)```python\n(.*?)```", GUIDE)
(ENTRY_POINTS,) = re.findall(r"(?s)```ini\n(.*?)```", GUIDE)
(TEMPLATE,) = re.findall(r"(?s)```jinja\n(.*?)```", GUIDE)

REEDS = "@article{reeds, title = {Reeds}, author = {Voss, Ida and Marn, Tilde}, year = 2020, pdf = {reeds.pdf}}\n"
SHELF = "# shelf\n2021 | Voss, Ida | Sedges of the north\n"
TRAP = "open(__file__ + '.ran', 'w')\n"


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """A project, seen from a folder whose own settings are broken."""
    write(tmp_path, {"my-lab/records/a.bib": REEDS, "my-lab/records/reeds.pdf": "%PDF-1.4", "bibsite.toml": "["})
    monkeypatch.chdir(tmp_path)
    return tmp_path / "my-lab"


def test_the_table_of_works(lab, capfd):
    before, notebook = files_of(lab.parent), {}
    exec(TABLE, notebook)
    assert notebook["rows"] == [{"year": 2020, "title": "Reeds", "authors": "Ida Voss; Tilde Marn"}]
    assert (files_of(lab.parent), tuple(capfd.readouterr())) == (before, ("", ""))


def test_a_build_from_elsewhere_gives_the_commands_site(lab, capfd):
    settings = '[site]\nlogo = "logo.svg"\nextra_css = "own.css"\n[[groups]]\nname = "Labs"\nfrom = "units"\n'
    write(lab, {"bibsite.toml": settings, "logo.svg": "<svg/>", "own.css": "a {}", "templates/assets/x.js": ""})
    outcome = package.build_site("my-lab")
    assert tuple(capfd.readouterr()) == ("", "")
    assert [problem.place.line for problem in outcome.problems if problem.kind == "empty-grouping"] == [5]
    assert sorted(path.name for path in lab.parent.iterdir()) == ["bibsite.toml", "my-lab"]
    bibsite(lab, "build", "-o", "other")
    assert files_of(lab / "site") == files_of(lab / "other")
    assert {b"%PDF-1.4", b"<svg/>", b"a {}"} <= set(files_of(lab / "site").values())


def test_loaded_settings_outlast_their_file_and_the_current_folder(lab, monkeypatch):
    write(lab, {"bibsite.toml": '[rename.venues]\n"Pond" = "Lake"\n'})
    monkeypatch.chdir(lab)
    settings, problems = config.load(), []
    (lab / "bibsite.toml").unlink()
    monkeypatch.chdir(lab.parent)
    build.collate(build.read(settings, build.Options(), problems.append), settings, problems.append)
    (problem,) = problems
    assert problem.line(lab / "records", lab).startswith(f"{lab.as_posix()}/bibsite.toml:2: doubt: ")


@pytest.mark.parametrize(
    ("folder", "said"), [("absent", "absent: error: there is no such folder"), ("my-lab", "unknown setting `origin`")]
)
def test_a_refusal_carries_the_commands_message(lab, folder, said):
    write(lab, {"bibsite.toml": 'origin.folder = "/"'})
    with pytest.raises(package.Refusal, match=said):
        package.load(folder)


def test_memory_spares_parsing_and_follows_moved_records(lab, monkeypatch):
    write(lab, {"records/b.ris": "TY  - JOUR\nTI  - Sedges\nER  -\n"})
    settings, options, parsed, parse = config.load(lab), build.Options(cache=False, memory={}), [], readers.parse
    build.read(settings, options, print)
    write(lab, {"records/a.bib": "\n\n\n" + REEDS})
    afresh = build.read(settings, build.Options(cache=False), print)
    monkeypatch.setattr(readers, "parse", lambda segment: parsed.append(segment.file) or parse(segment))
    assert build.read(settings, options, print) == afresh
    assert "b.ris" not in parsed


def test_importing_the_package_imports_nothing_else():
    code = "import sys; before = set(sys.modules); import bibsite; print(*set(sys.modules) - before)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "bibsite\n"


@pytest.mark.parametrize("arguments", [["../script.py"], ["-P", "-"]], ids=["a file", "standard input"])
def test_workers_run_neither_an_unguarded_script_nor_the_projects_modules(lab, arguments):
    script = (
        "import bibsite.build.workers\n"
        "bibsite.build.workers._WORTH_A_POOL = 1\n"
        "print(len(bibsite.load().works), bibsite.build_site(jobs=2).works)\n"
    )
    write(lab, {"../script.py": script, "signal.py": TRAP, "msgspec.py": TRAP, "multiprocessing.py": TRAP})
    done = subprocess.run(
        [sys.executable, *arguments], input=script, cwd=lab, capture_output=True, text=True, timeout=120
    )
    assert (done.stdout, done.stderr, list(lab.glob("*.ran"))) == ("1 1\n", "", [])


def installed(lab, entry_points, modules, folder="../packages"):
    """The environment in which a package with these entry points is installed."""
    entry_points = re.sub(r'project\.entry-points\.|"', "", entry_points)
    about = {"METADATA": "Metadata-Version: 2.1\nName: shelf\nVersion: 1.0\n", "entry_points.txt": entry_points}
    write(lab / folder, modules | {f"shelf-1.0.dist-info/{name}": text for name, text in about.items()})
    return {"PYTHONPATH": str(lab / folder), "PYTHONDONTWRITEBYTECODE": "1"}


def test_the_reader_and_the_filter_and_the_cache_that_notices_them(lab):
    def built(env=None):
        done = bibsite(lab, "build", env=env)
        return done.stderr, b"".join(files_of(lab / "site/publications").values()).decode()

    write(lab, {"records/shelf.txt": SHELF + "no cells\n"})
    assert "shelf.txt:1: warning: this is in no format" in built()[0]

    write(lab, {"templates/publication.html": TEMPLATE})
    env = installed(lab, ENTRY_POINTS, {"shelf_reader.py": READER, "shelf_filters.py": FILTER})
    said, pages = built(env)
    assert said.startswith("records/shelf.txt:3: error: write the year")
    assert "Sedges of the north" in pages and "<dd>1 min</dd>" in pages

    edited = {"shelf_reader.py": READER.replace("(title)", "(title + ' pole')")}
    write(lab / "../packages", edited | {"shelf_filters.py": FILTER.replace("} min", "} MIN")})
    _, pages = built(env)
    assert "Sedges of the north pole" in pages and "<dd>1 MIN</dd>" in pages


def test_an_export_format(lab):
    module = "def titles(works): return ' '.join(work.title.plain for work in works)"
    env = installed(lab, "[bibsite.exports]\ntitles = own:titles\nris = own:titles", {"own.py": module})
    assert bibsite(lab, "export", "--format", "titles", env=env).stdout == "Reeds"
    assert bibsite(lab, "export", "--format", "ris", env=env).stdout.startswith("TY  - ")


CLAIMS = "def recognises(file, text): return file == 'shelf.txt'\n"
BROKEN = {
    "no import": ("readers", "own", "import absent", 2, "could not be loaded (ModuleNotFoundError"),
    "no recognises": ("readers", "own", "", 2, "failed to look at a.bib"),
    "a fault in reading": ("readers", "own", CLAIMS + "def read(segment): 1 / 0", 1, "failed here"),
    "no records": ("readers", "own", CLAIMS + "def read(segment): yield {}", 1, "failed here"),
    "a fault in a filter": ("filters", "own:run", "def run(text): 1 / 0", 2, "failed in a template"),
    "no text": ("exports", "own:run", "def run(works): pass", 2, "failed (TypeError: it gave a NoneType"),
}


@pytest.mark.parametrize(("kind", "target", "module", "code", "said"), BROKEN.values(), ids=list(BROKEN))
def test_a_broken_plugin_is_named(lab, kind, target, module, code, said):
    write(lab, {"records/shelf.txt": SHELF, "templates/publication.html": TEMPLATE})
    env = installed(lab, f"[bibsite.{kind}]\nreading_time = {target}", {"own.py": module})
    command = {"readers": ["check"], "filters": ["build"], "exports": ["export", "--format", "reading_time"]}[kind]
    done = bibsite(lab, *command, env=env)
    assert done.returncode == code
    assert f"error: the plug-in 'reading_time' of shelf 1.0 {said}" in done.stderr


def test_no_code_is_run_from_the_projects_folder(lab):
    installed(lab, "[bibsite.readers]\nown = own", {"own.py": TRAP, "click.py": TRAP}, folder=".")
    assert (len(exported(lab)), list(lab.glob("*.ran"))) == (1, [])


def test_a_build_calls_a_doubt_a_doubt(lab):
    bibsite(lab, "build")
    (page,) = (lab / "site/publications").glob("*.html")
    page.with_name("left-over.html").write_bytes(page.read_bytes())
    done = bibsite(lab, "build", "--strict")
    assert (done.returncode, done.stderr.split(": ")[1]) == (0, "doubt")
    assert "0 problems, at least 1 doubt" in done.stdout
