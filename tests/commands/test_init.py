import io
import json
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from msgspec import structs

from bibsite import config
from bibsite.commands.init import pin
from services import ORCID, Reply
from support import REPOSITORY, files_of, write

PAGES, SYNC = Path(".github/workflows/pages.yml"), Path(".github/workflows/sync.yml")
SOURCE = "git+https://example.org/lab/bibsite.git@0123abc"


@pytest.fixture
def init(run):
    """With a named source, which is quicker than packing a wheel."""
    return lambda *arguments: run("init", "--install-from", SOURCE, *arguments)


def installed(folder="."):
    return Path(folder, pin.REQUIREMENTS).read_text().splitlines()[-1]


def workflow(path):
    return yaml.safe_load(path.read_bytes())


def test_the_folder_builds_as_it_is(init, run, monkeypatch):
    done = init("my/lab")
    assert "Created my/lab/bibsite.toml" in done.stdout
    assert 'Settings > Pages > Source to "GitHub Actions"' in done.stdout
    assert "records/ will be as public as the repository" in done.stdout
    monkeypatch.chdir("my/lab")
    assert set(files_of(Path())) == {
        *("bibsite.toml", ".gitignore", "README.md", "records/example.bib", "records/example.md"),
        *(PAGES.as_posix(), pin.REQUIREMENTS, pin.CONSTRAINTS),
    }
    built = run("build", "--strict")
    assert (built.exit_code, built.stderr) == (0, "")
    assert "3 works, 3 people" in built.stdout
    assert "warning" not in run("check").output


def test_every_commented_setting_works(init):
    init()
    lines = Path("bibsite.toml").read_text().splitlines()
    settings = [line[2:] if " = " in line and line[2] != " " and line[0] == "#" else line for line in lines]
    examples = [line[4:].partition("   ")[0] for line in lines if line.startswith("#   ")]
    Path("bibsite.toml").write_text("\n".join(settings) + "".join(f"\n[[sources]]\n{line}" for line in examples))
    loaded = config.load()
    assert (loaded.site.accent, len({source.kind for source in loaded.sources})) == ("#1f5f8b", 11)


def test_only_what_is_missing_is_added(init):
    own = {
        "bibsite.toml": 'records = "papers"\n',
        ".gitignore": "*.aux\n",
        "readme.txt": "Mine",
        "papers/own.bib": "@misc{a, title = {Reeds}}",
        PAGES.as_posix(): "name: Not about GitHub's pages at all\n",
    }
    write(".", own)
    done = init()
    assert files_of(Path()).items() > {name: text.encode() for name, text in own.items()}.items()
    assert set(files_of(Path())) - set(own) == {".github/workflows/bibsite.yml", pin.REQUIREMENTS, pin.CONSTRAINTS}
    assert "Add /site/ and /.bibsite-cache/ to your .gitignore" in done.stdout
    assert "Created" not in init().stdout

    init("--weekly-sync")
    jobs = workflow(SYNC)["jobs"]
    assert jobs["publish"]["steps"][0]["env"]["WORKFLOW"] == "bibsite.yml"
    assert jobs["publish"]["permissions"] == {"actions": "write"}
    assert jobs["sync"]["steps"][-1]["env"] == {"RECORDS": "papers"}


def steps(*lines):
    return "jobs:\n  build:\n    steps:\n" + "".join(f"      {line}\n" for line in lines)


DEPLOY = ".github/workflows/deploy.yml"
SITES = {
    "al-folio": (
        {"_config.yml": "", DEPLOY: steps("- uses: a/github-pages-deploy-action@v4", "  with:", "    folder: _site")},
        "_site/bibliography",
    ),
    "Jekyll from a branch": ({"_config.yml": ""}, "bibliography"),
    "Jekyll by GitHub's action": (
        {DEPLOY: steps("- uses: actions/jekyll-build-pages@v1", "- uses: actions/upload-pages-artifact@v5")},
        "bibliography",
    ),
    "Hugo": ({"config/_default/hugo.yaml": ""}, "public/bibliography"),
    "older Hugo": ({"config.toml": 'baseURL = "/"'}, "public/bibliography"),
    "any other": (
        {PAGES: steps("- uses: actions/upload-pages-artifact@v5", "  with:", "    path: './out'")},
        "out/bibliography",
    ),
}


@pytest.mark.parametrize(("files", "output"), SITES.values(), ids=list(SITES))
def test_an_existing_site_gets_steps_and_no_second_deployment(init, files, output):
    write(".", files)
    before = files_of(Path(".github/workflows"))
    printed = init().stdout
    assert files_of(Path(".github/workflows")) == before
    python, step = yaml.safe_load(next(part for part in printed.split("\n\n") if "- name:" in part))
    assert python["with"] == {"python-version": pin.PYTHON, "update-environment": False}
    assert f"pip install --requirement {pin.REQUIREMENTS}" in step["run"]
    assert installed() == SOURCE
    assert step["run"].endswith(f"build --output {output}")
    init("--weekly-sync")
    assert "publish" not in workflow(SYNC)["jobs"]


def test_a_workflow_that_runs_only_for_some_paths_must_learn_of_the_records(init):
    deploys = steps("- uses: actions/deploy-pages@v5")
    write(".", {DEPLOY: deploys})
    assert "`paths`" not in init().stdout
    write(".", {DEPLOY: 'on:\n  push:\n    paths: ["**.md"]\n' + deploys})
    assert 'Add "records/**" and "bibsite.toml" to its `paths`' in init().stdout


def test_the_workflows_follow_githubs_schema(init):
    write("jekyll", {"_config.yml": ""})
    for folder in ("plain", "jekyll"):
        init(folder, "--weekly-sync")
    paths = [*Path().glob("*/.github/workflows/*"), *REPOSITORY.glob(".github/workflows/*")]
    assert len(paths) == 5
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.github-workflows", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_pages_workflow_has_least_permissions_and_deploys_no_pull_request(init):
    write(".git", {"HEAD": "ref: refs/heads/trunk\n"})
    init()
    pages = workflow(PAGES)
    triggers, build, deploy = pages[True], *pages["jobs"].values()  # YAML reads the key `on` as true
    assert {"pull_request", "workflow_dispatch"} < set(triggers)
    assert "trunk" in triggers["push"]["branches"]
    assert (pages["permissions"], set(build["permissions"].values())) == ({}, {"read"})
    assert deploy["permissions"] == {"pages": "write", "id-token": "write"}
    assert (deploy["if"], deploy["needs"]) == ("github.event_name != 'pull_request'", "build")


def test_this_repository_publishes_as_a_new_folder_does(init):
    init()
    constraints = "generator/bibsite/commands/init/starter/constraints.txt"
    expected = PAGES.read_text().partition("\n")[2].replace(pin.CONSTRAINTS, constraints)
    expected = expected.replace(f"--requirement {pin.REQUIREMENTS}", f"--constraint {constraints} .")
    assert (REPOSITORY / PAGES).read_text() == expected


def test_the_libraries_are_pinned_and_no_registry_is_named(init):
    init()
    files = files_of(Path(".github"))
    assert b"\n--constraint constraints.txt\n" in files["bibsite/requirements.txt"]
    assert b"\njinja2==" in files["bibsite/constraints.txt"] and b"://" not in files["bibsite/constraints.txt"]


NAMED = {
    "https://example.org/lab/bibsite@v1.0": "git+https://example.org/lab/bibsite@v1.0",
    "https://example.org/bibsite-1.0-py3-none-any.whl": "https://example.org/bibsite-1.0-py3-none-any.whl",
    "bibsite-1.0-py3-none-any.whl": "./.github/bibsite/bibsite-1.0-py3-none-any.whl",
    "bibsite": None,
    "bibsite==0.1.0": None,
    "git+https://example.org/lab/bibsite.git": None,
    "git+https://ada:sesame@example.org/lab/bibsite.git@v1": None,
    "git+ssh://git@example.org/lab/bibsite.git@v1": None,
    "http://example.org/bibsite-1.0-py3-none-any.whl": None,
    'https://example.org/a@v1" "${{ github.token }}': None,
}


@pytest.mark.parametrize(("source", "requirement"), NAMED.items())
def test_a_named_source_is_pinned_or_refused(run, source, requirement):
    write(".", {"bibsite-1.0-py3-none-any.whl": "a wheel"})
    done = run("init", "lab", "--install-from", source)
    if requirement:
        assert installed("lab") == requirement
        assert requirement.startswith(("git+", "https:")) or Path("lab", requirement).read_text() == "a wheel"
    else:
        assert (done.exit_code, Path("lab").exists()) == (2, False)
        assert "sesame" not in done.output


ORIGINS = {
    "https://example.org/lab/bibsite.git": SOURCE,
    "https://ada:sesame@example.org/lab/bibsite.git": "./.github/bibsite/bibsite-",
    "ssh://git@example.org/lab/bibsite.git": "./.github/bibsite/bibsite-",
    "file:///home/ada/bibsite": "./.github/bibsite/bibsite-",
}


@pytest.mark.parametrize(("url", "requirement"), ORIGINS.items())
def test_a_copy_from_git_names_its_commit_if_the_workflow_can_fetch_it(tmp_path, monkeypatch, url, requirement):
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "0123abc", "requested_revision": "main"}}
    write(tmp_path, {"direct_url.json": json.dumps(origin)})
    monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(tmp_path))
    assert pin.choose(None).requirement.startswith(requirement)


def test_the_packed_wheel_installs_and_is_the_whole_program(run):
    run("init")
    (wheel,) = Path(pin.FOLDER).glob("*.whl")
    assert installed() == f"./{wheel.as_posix()}"
    names = zipfile.ZipFile(io.BytesIO(wheel.read_bytes())).namelist()
    assert not any(name.endswith((".pyc", "direct_url.json")) for name in names)
    install = ["-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", "installed", wheel]
    subprocess.run([sys.executable, *install], check=True, capture_output=True)
    # The copy comes first on the path, and packs the same wheel in turn.
    script = "import sys; sys.path.insert(0, 'installed'); import bibsite.cli as c; print(c.__file__); c.main()"
    for arguments in (["build", "--strict"], ["init", "again"]):
        done = subprocess.run([sys.executable, "-c", script, *arguments], check=True, capture_output=True, text=True)
        assert "installed" in done.stdout.splitlines()[0]
    assert Path("again", wheel).read_bytes() == wheel.read_bytes()


@pytest.fixture
def imitated(web, monkeypatch):
    """A new folder has no settings yet, so the defaults themselves are pointed at the imitation."""
    services, load = config.Services(**tomllib.loads(web.settings)["services"]), config.load
    monkeypatch.setattr(config, "load", lambda **given: structs.replace(load(**given), services=services))


def test_an_orcid_id_makes_a_personal_site_in_one_step(init, run, imitated):
    done = init("--orcid", f"https://orcid.org/{ORCID}")
    assert (done.exit_code, done.stderr) == (0, "")
    assert config.load().title == "Ada Example"
    assert SYNC.exists() and not Path("records/example.bib").exists()
    assert "3 works, 2 people, 0 problems" in run("build").stdout
    assert ORCID in Path("site/authors/ada-example.html").read_text(encoding="utf-8")


def test_an_orcid_id_is_added_to_existing_settings_once(init, web):
    write(".", {"bibsite.toml": (own := 'title = "Mine"\n' + web.settings)})
    for _ in range(2):
        assert init("--orcid", ORCID, "--no-weekly-sync").exit_code == 0
    assert Path("bibsite.toml").read_text().startswith(own)
    assert [source.orcid for source in config.load().sources] == [ORCID]
    assert not SYNC.exists()


def test_a_name_from_orcid_stays_text(init, web, imitated):
    name = 'Ada "../Ex" \\ << 1 >>: #ample'
    web.script = [Reply({"name": {"credit-name": {"value": name}}})]
    assert init("--orcid", ORCID).exit_code == 0
    assert config.load().title == name
    (profile,) = Path("records/people").iterdir()
    assert next(yaml.safe_load_all(profile.read_bytes()))["name"] == name


def test_when_orcid_is_down_the_folder_waits_for_a_sync(init, run, web, imitated):
    web.script = [Reply(status=503)] * 8
    done = init("--orcid", ORCID)
    assert done.exit_code == 1
    assert "run `bibsite sync`" in done.stderr
    assert run("sync").exit_code == 0


def test_a_mistyped_orcid_id_makes_nothing(init, web, imitated):
    assert init("lab", "--orcid", "0000-0002-1825-0098").exit_code == 2
    assert (Path("lab").exists(), web.requests) == (False, [])
