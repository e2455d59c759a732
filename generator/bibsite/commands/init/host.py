"""The site that a folder already publishes, if any. A repository has one Pages site, so bibsite must join it."""

import re
from pathlib import Path
from typing import NamedTuple

SUBFOLDER = "bibliography"  # al-folio and academicpages have a /publications/ of their own

# A file that gives a generator away, its name, and where it builds to.
_GENERATORS = (
    ("_config.yml", "Jekyll", "_site"),
    ("_config.yaml", "Jekyll", "_site"),
    ("docs/_config.yml", "Jekyll", "_site"),
    *((name, "Hugo", "public") for name in ("hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config/_default")),
    ("mkdocs.yml", "MkDocs", "site"),
    ("_quarto.yml", "Quarto", "_site"),
    ("pelicanconf.py", "Pelican", "output"),
    ("index.html", "plain HTML", "."),
    ("docs/index.html", "plain HTML", "docs"),
)
_DEPLOYS = re.compile(r"(?m)^[^#\n]*(deploy-pages|upload-pages-artifact|gh-pages|github-pages|gh-deploy)")
_UPLOADED = re.compile(
    r"(?:upload-pages-artifact|github-pages-deploy-action|actions-gh-pages)@(?:(?!\n\s*- ).)*?"
    r"\n\s*(?:path|folder|publish_dir):\s*[\"']?([\w./-]+)[\"']?\s*(?:#|\n|$)",
    re.S,
)


class Host(NamedTuple):
    generator: str  # empty when only its workflow is known
    workflow: str  # empty when it is published from a branch
    output: str  # the folder that it publishes
    early: bool  # bibsite's step goes before the site's build, which copies its pages

    @property
    def has_path_filter(self) -> bool:
        """Whether its workflow runs only when certain files change, as al-folio's does."""
        return bool(re.search(r"(?m)^\s+paths:", text(Path(self.workflow))))


def find() -> Host | None:
    """In the current folder."""
    generator, output = next(((name, out) for file, name, out in _GENERATORS if Path(file).exists()), ("", "_site"))
    if not generator and any(re.search(r"(?im)^base_?url\b", text(Path(f))) for f in ("config.toml", "config.yaml")):
        generator, output = "Hugo", "public"
    for path, steps in workflows().items():
        if _DEPLOYS.search(steps) and not _is_ours(steps):
            if "jekyll-build-pages" in steps:  # it runs in a container, and leaves a folder that only root may write to
                source = re.search(r"\n\s*source:\s*[\"']?([\w./-]+)", steps)
                return Host("Jekyll", path, source[1] if source else ".", early=True)
            uploaded = _UPLOADED.search(steps)
            return Host(generator, path, uploaded[1] if uploaded else output, early=False)
    if not generator or own_workflow():
        return None
    if generator == "Jekyll":  # the workflow that GitHub offers for it uses that same action
        return Host(generator, "", "docs" if Path("docs/_config.yml").exists() else ".", early=True)
    return Host(generator, "", output, early=False)


def own_workflow() -> str:
    """The workflow that already publishes this folder with bibsite alone."""
    return next((path for path, steps in workflows().items() if _DEPLOYS.search(steps) and _is_ours(steps)), "")


def _is_ours(steps: str) -> bool:
    return "bibsite build" in steps and f"/{SUBFOLDER}" not in steps


def workflows() -> dict[str, str]:
    return {path.as_posix(): text(path) for path in sorted(Path(".github/workflows").glob("*.y*ml"))}


def text(path: Path) -> str:
    """With plain line ends, whichever a checkout gave it."""
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
