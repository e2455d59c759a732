"""Start a folder that builds and publishes as it is. Only what is missing is added."""

import json
import os
import re
import tomllib
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bibsite import config, saving
from bibsite.commands.init import host, pin, upgrade
from bibsite.commands.init.host import Host
from bibsite.commands.init.pin import Pin
from bibsite.config import Config
from bibsite.problems import Refusal
from bibsite.text import squeeze
from bibsite.text.fold import slugify

SYNC_WORKFLOW = ".github/workflows/sync.yml"
_RUNS_BIBSITE = re.compile(r"""(?m)^[^#\n]*bibsite["']? (?:build|sync)\b""")
_STARTER = Path(__file__).with_name("starter")


class Started(NamedTuple):
    created: list[str]
    kept: list[str]
    steps: str  # what is left to do
    outdates: bool = False  # the new sync installs another bibsite than an older workflow does


class Upgraded(NamedTuple):
    updated: list[str]
    removed: list[str]
    edited: list[str]  # workflows that were left alone
    steps: str


def start(pinned: Pin, *, orcid: str, weekly: bool) -> Started:
    """In the current folder. With an ORCID iD there is no example, and the iD becomes a source."""
    settings = config.load()
    records = Path(settings.records)
    site = host.find()
    name = _name_of(orcid, settings) if orcid else ""
    pages = "" if site else host.own_workflow() or _free_workflow_name()
    facts = {
        "settings": settings,
        "branches": list(dict.fromkeys(("main", "master", _branch() or "main"))),
        "pages": pages,
        "site": site,
        "subfolder": _subfolder(site) if site else "",
        "name": name,
        "orcid": orcid,
        "weekly": weekly or Path(SYNC_WORKFLOW).exists(),
        "example": not (orcid or settings.sources or records.is_file() or any(records.glob("[!.]*"))),
        "foreign_templates": bool(site) and Path(settings.templates).exists(),
        "al_folio": Path("_bibliography").is_dir(),
        "unignored": _unignored(settings),
        "in_git": Path(".git").exists(),
    }
    wanted = {config.FILE: "bibsite.toml", ".gitignore": "gitignore"}
    if not any(Path().glob("[Rr][Ee][Aa][Dd][Mm][Ee]*")):
        wanted["README.md"] = "README.md"
    if facts["example"]:
        wanted |= {f"{settings.records}/example.bib": "example.bib", f"{settings.records}/example.md": "example.md"}
    if name and not records.is_file() and not _has_profile(orcid, records):
        wanted[f"{settings.records}/people/{slugify(name) or orcid.lower()}.md"] = "profile.md"
    files = {path: _fill(template, facts).encode() for path, template in wanted.items()}
    if pages:
        files[pages] = _workflow("pages.yml", facts)
    if weekly:
        files[SYNC_WORKFLOW] = _workflow("sync.yml", facts)
    # Those that are there count too: an earlier `init` may have stopped short of what they install.
    workflows = {path: data.decode() for path, data in files.items() if path.startswith(".github/")} | host.workflows()
    installs = site or any(pin.REQUIREMENTS in text for text in workflows.values())
    if installs and not Path(pin.REQUIREMENTS).exists():
        files |= _installation(pinned)

    kept = [path for path in files if os.path.lexists(path)]
    if orcid and config.FILE in kept and not any(source.orcid == orcid for source in settings.sources):
        _append_source(_fill("source.toml", facts))
    created = [path for path in files if path not in kept]
    for path in created:
        saving.save(Path(path), files[path])
    is_new = {SYNC_WORKFLOW, pin.REQUIREMENTS}.issubset(created)
    outdates = is_new and any(map(_installs_its_own, workflows.values()))
    return Started(created, kept, _fill("steps.txt", facts), outdates)


def renew(pinned: Pin) -> Upgraded:
    """Have the current folder's workflows install the pinned bibsite. Edited workflows are left alone."""
    settings = config.load()
    workflows = {path: text for path, text in host.workflows().items() if _RUNS_BIBSITE.search(text)}
    if not workflows and not Path(pin.REQUIREMENTS).exists():
        raise Refusal("bibsite: error: no workflow in this folder runs bibsite; `bibsite init` writes one")
    for path in (pin.REQUIREMENTS, pin.CONSTRAINTS):
        if Path(path).exists() and not upgrade.is_unedited(host.text(Path(path)), settings.records):
            raise Refusal(f"{path}:1: error: an upgrade would undo your edits; move this file away, and try again")

    files = _installation(pinned)
    edited = [path for path, text in workflows.items() if not upgrade.is_unedited(text, settings.records)]
    for path, text in workflows.items():
        if path not in edited:
            facts = {"settings": settings, "branches": upgrade.branches(text), "pages": upgrade.called(text)}
            files[path] = _workflow("sync.yml" if "bibsite sync" in text else "pages.yml", facts)
    updated = [path for path, data in files.items() if not Path(path).exists() or Path(path).read_bytes() != data]
    for path in updated:
        saving.save(Path(path), files[path])
    removed = upgrade.remove_unused_packages()
    behind = [path for path in edited if _installs_its_own(workflows[path])]
    stale_readme = any(path in host.text(Path("README.md")) for path in removed)
    steps = _fill("upgraded.txt", {"behind": behind, "stale_readme": stale_readme, "changed": updated or removed})
    return Upgraded(updated, removed, edited, steps)


def _installs_its_own(workflow: str) -> bool:
    """As those of version 0.1.0 do, which name their bibsite themselves."""
    return bool(_RUNS_BIBSITE.search(workflow)) and pin.REQUIREMENTS not in workflow


def _installation(pinned: Pin) -> dict[str, bytes]:
    """The files that say what the runner installs. They are apart from the workflows, which an owner may edit."""
    texts = {
        pin.CONSTRAINTS: (_STARTER / "constraints.txt").read_text(encoding="utf-8"),
        pin.REQUIREMENTS: _fill("requirements.txt", {"requirement": pinned.requirement}),
    }
    return pinned.files | {path: upgrade.stamped(text).encode() for path, text in texts.items()}


def _workflow(template: str, facts: dict[str, object]) -> bytes:
    return upgrade.stamped(_fill(template, facts)).encode()


def _fill(template: str, facts: dict[str, object]) -> str:
    import jinja2

    # Workflows use braces themselves, and TOML uses brackets.
    environment = jinja2.Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        loader=jinja2.FileSystemLoader(_STARTER),
    )
    environment.filters["quoted"] = lambda value: json.dumps(value, ensure_ascii=False)
    return environment.get_template(f"{template}.jinja").render(facts, pin=pin)


def _name_of(orcid: str, settings: Config) -> str:
    from bibsite.harvest import sources
    from bibsite.harvest.client import Client, Failure

    # The sync that follows asks the same service, and reports its failure.
    with closing(Client(settings.services)) as client, suppress(Failure):
        return squeeze(sources.orcid_name(orcid, client))
    return ""


def _has_profile(orcid: str, records: Path) -> bool:
    return any(orcid.encode() in path.read_bytes() for path in records.glob("people/**/*.md"))


def _append_source(lines: str) -> None:
    path = Path(config.FILE)
    try:
        tomllib.loads(f"{path.read_text(encoding='utf-8-sig')}\n{lines}")
    except tomllib.TOMLDecodeError as fault:
        raise Refusal(f"{path}:1: error: add the iD to `sources` here by hand, then run `bibsite sync`") from fault
    old = path.read_bytes()
    line_end = "\r\n" if b"\r\n" in old else "\n"
    saving.save(path, old + f"\n{lines}".replace("\n", line_end).encode())


def _free_workflow_name() -> str:
    usual = ".github/workflows/pages.yml"
    return ".github/workflows/bibsite.yml" if Path(usual).exists() else usual


def _subfolder(site: Host) -> str:
    return str(PurePosixPath(site.output, host.SUBFOLDER))


def _branch() -> str:
    with suppress(OSError, UnicodeError):
        if found := re.fullmatch(r"ref: refs/heads/([\w./-]+)\s*", Path(".git/HEAD").read_text(encoding="utf-8")):
            return found[1]
    return ""


def _unignored(settings: Config) -> list[str]:
    """The folders that an existing `.gitignore` lacks."""
    if not Path(".gitignore").is_file():
        return []
    ignored = {line.strip("/* ") for line in Path(".gitignore").read_bytes().decode(errors="replace").splitlines()}
    return [f"/{folder}/" for folder in (settings.output, settings.cache) if folder.strip("/") not in ignored]
