"""Run the workflows' own shell steps in fresh clones, and crawl what they would publish under /repo/.

    python .ci/workflow.py

It tests the last commit: first this repository's Pages workflow, then the workflows of a folder that `bibsite init`
made from an installed wheel. GitHub's own actions are stood in for. pip must be able to install the dependencies.
"""

import os
import re
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml
from packaging.utils import canonicalize_name

from bibsite.commands.init import pin
from bibsite.config.sync import Services

REPOSITORY = Path(__file__).resolve().parents[1]
BASE_URL = "https://example.org/repo"
# Every expression that a shell step may use. An unknown one is an error here, so that none goes untested.
EXPRESSIONS = {
    "steps.pages.outputs.base_url": BASE_URL,
    "github.token": "a-token",
    "secrets.NCBI_API_KEY": "",
    "secrets.OPENALEX_API_KEY": "",
    "secrets.ZENODO_TOKEN": "",
    "secrets.ZOTERO_API_KEY": "",
}
CONDITIONS = (None, "github.event_name != 'pull_request'")  # both hold for a push
ACTIONS = ("actions/checkout", "actions/setup-python", "actions/configure-pages", "actions/upload-pages-artifact")
SERVICES = [name for name in Services.__struct_fields__ if isinstance(getattr(Services(), name), str)]
GIT = ("git", "-c", "user.name=CI", "-c", "user.email=ci@example.org")


def run(*command, cwd=None):
    subprocess.run([str(part) for part in command], cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def require(condition, complaint):
    if not condition:
        sys.exit(f"workflow.py: {complaint}")


def new_python(folder):
    """The folder of programs in a new environment, as setup-python puts one on the PATH."""
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def run_job(origin, workflow, job, programs):
    """The folder that the job uploads (None when a step fails), what it printed, and the run's summary."""
    runner = Path(tempfile.mkdtemp(dir=origin.parent))
    clone = runner / "repo"
    run("git", "clone", "--quiet", origin, clone)
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.defpath}",
        "PYTHONPATH": "",
        "GITHUB_ACTIONS": "true",
        "GITHUB_REPOSITORY": "lab/repo",
        "GITHUB_REF_NAME": "main",
        "GITHUB_WORKSPACE": str(clone),
        "GITHUB_OUTPUT": str(runner / "output"),
        "GITHUB_STEP_SUMMARY": str(runner / "summary"),
        "no_proxy": ",".join(filter(None, (os.environ.get("no_proxy"), "127.0.0.1"))),
    }
    (runner / "summary").touch()
    uploaded, log = clone, ""
    for step in yaml.safe_load((clone / ".github/workflows" / workflow).read_bytes())["jobs"][job]["steps"]:
        require(step.get("if") in CONDITIONS, f"{workflow} has an unknown condition: {step.get('if')}")
        if "uses" in step:
            require(step["uses"].partition("@")[0] in ACTIONS, f"{workflow} has an unknown action: {step['uses']}")
            if "upload-pages-artifact" in step["uses"]:
                uploaded = clone / step["with"]["path"]
            continue
        own = {
            name: re.sub(r"\$\{\{ (.*?) \}\}", lambda found: EXPRESSIONS[found[1]], value)
            for name, value in step.get("env", {}).items()
        }
        print(f"  {workflow}: {step['name']}", flush=True)
        done = subprocess.run(
            ["bash", "-e", "-c", step["run"]], cwd=clone, env=environment | own, capture_output=True, text=True
        )
        log += done.stdout + done.stderr
        if done.returncode:
            uploaded = None
            break
    return uploaded, log, (runner / "summary").read_text(encoding="utf-8")


def publish(origin, programs):
    site, log, _ = run_job(origin, "pages.yml", "build", programs)
    require(site, f"the Pages workflow failed:\n{log}")
    require(f"{BASE_URL}/" in (site / "index.html").read_text(encoding="utf-8"), "the base URL did not reach the site")
    run(sys.executable, REPOSITORY / "tests/crawl.py", site, "/repo/")
    return site


def require_pinned(programs, constraints):
    """Everything that the workflow installed, dependencies of dependencies included."""
    frozen = subprocess.check_output([programs / "pip", "list", "--format", "freeze"], text=True).split()
    installed = {f"{canonicalize_name(name)}=={version}" for name, version in (line.split("==") for line in frozen)}
    unpinned = installed - set(constraints.read_text(encoding="utf-8").split())
    libraries = sorted(line for line in unpinned if line.partition("==")[0] not in ("bibsite", "pip", "setuptools"))
    require(not libraries, f"these are not pinned: {libraries}; run `make pins`")


def require_started(origin, programs):
    """The sync must start a new run of the Pages workflow. A script that prints its arguments stands in for `gh`."""
    (programs / "gh").write_text('#!/bin/sh\necho "$GH_TOKEN $*"\n', "utf-8")
    (programs / "gh").chmod(0o755)
    _, log, _ = run_job(origin, "sync.yml", "publish", programs)
    require(log == "a-token workflow run pages.yml --repo lab/repo --ref main\n", f"Pages was not started:\n{log}")


def push(folder, message):
    run(*GIT, "add", "--all", cwd=folder)
    run(*GIT, "commit", "--quiet", "--message", message, cwd=folder)
    run(*GIT, "pull", "--quiet", "--rebase", cwd=folder)
    run(*GIT, "push", "--quiet", cwd=folder)


def main(scratch):
    print("This repository, as a fork would publish it", flush=True)
    fork = scratch / "fork"
    run("git", "clone", "--quiet", REPOSITORY, fork)
    programs = new_python(scratch / "python")
    publish(fork, programs)

    print("A folder that `bibsite init` made, from an installed wheel", flush=True)
    run(programs / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch / "dist", fork)
    run(programs / "pip", "install", "--quiet", "--no-deps", "--force-reinstall", *(scratch / "dist").iterdir())
    lab, origin = scratch / "lab", scratch / "lab.git"
    run(programs / "bibsite", "init", lab, "--weekly-sync")
    run(*GIT, "init", "--quiet", "--initial-branch", "main", cwd=lab)
    run(*GIT, "init", "--quiet", "--initial-branch", "main", "--bare", origin)
    run(*GIT, "add", "--all", cwd=lab)
    run(*GIT, "commit", "--quiet", "--message", "Start", cwd=lab)
    run(*GIT, "remote", "add", "origin", origin, cwd=lab)
    run(*GIT, "push", "--quiet", "--set-upstream", "origin", "main", cwd=lab)
    programs = new_python(scratch / "runner-python")
    publish(origin, programs)
    require_pinned(programs, lab / pin.CONSTRAINTS)

    print("Its weekly sync, from a server on loopback", flush=True)
    (scratch / "web").mkdir()
    (scratch / "web/new.bib").write_text("@misc{new, author = {Ada Example}, title = {Sedges}, year = 2025}", "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=scratch / "web")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with (lab / "bibsite.toml").open("a", encoding="utf-8") as settings:
            url = f"http://127.0.0.1:{server.server_port}"
            settings.write(f'[[sources]]\nurl = "{url}/new.bib"\n[services]\n')
            settings.writelines(f'{name} = "{url}"\n' for name in SERVICES)
        push(lab, "Name a source")
        synced, log, _ = run_job(origin, "sync.yml", "sync", programs)
        server.shutdown()
    require(synced, f"the sync workflow failed:\n{log}")
    require_started(origin, programs)
    require("Sedges" in (publish(origin, programs) / "index.html").read_text("utf-8"), "the sync was not published")

    print("An unreadable record", flush=True)
    (lab / "records/broken.bib").write_text("\n@article{cut, title = {Never closed\n", "utf-8")
    push(lab, "Add a broken record")
    site, log, summary = run_job(origin, "pages.yml", "build", programs)
    require(not site, "the site would have been deployed")
    require("::error file=records/broken.bib,line=2::" in log, f"there is no annotation:\n{log}")
    require("records/broken.bib:2" in summary, "the run's summary does not name the record")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
