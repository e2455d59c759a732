"""Tell the files that `init` wrote, and may replace, from those that the owner has edited since."""

import hashlib
import json
import re
from pathlib import Path

from bibsite.commands.init import host, pin

_STAMP = "# `bibsite init --upgrade` replaces this file, unless you edit it. Checksum: {}\n"
_BRANCHES = re.compile(r'(?m)^    branches: (\["main", "master"(?:, "[\w./-]+")?\])$')

# Version 0.1.0 stamped nothing. These are its workflows' checksums, without the values that it filled in.
_UNSTAMPED = {"1aa8e735cddb", "c333defaee66", "69b7e40ee1bc"}
_FILLED_IN = re.compile(
    r"""
      (?<=python-version:\ )"3\.\d+"                               # "3.12"
    | (?<=pip\ install\ )"(?:git\+https|https|\./\.github)[^"\s\[]+"  # "./.github/bibsite-0.1.0.tar.gz"
    | (?<=uses:\ )\./\.github/workflows/\S+                        # ./.github/workflows/pages.yml
    """,
    re.VERBOSE,
)


def stamped(text: str) -> str:
    return _STAMP.format(_checksum(text)) + text


def is_unedited(text: str, records: str) -> bool:
    """`records` is the folder that the settings name."""
    if text == stamped(text.partition("\n")[2]):
        return True
    fixed = _FILLED_IN.sub("", _BRANCHES.sub("", text))
    return _checksum(fixed.replace(f"RECORDS: {json.dumps(records, ensure_ascii=False)}", "")) in _UNSTAMPED


def branches(workflow: str) -> list[str]:
    """Those that an unedited workflow publishes from; an upgrade may be made on another."""
    listed = _BRANCHES.search(workflow)
    return json.loads(listed[1]) if listed else []


def called(workflow: str) -> str:
    """The Pages workflow that a sync workflow starts, or that one of version 0.1.0 calls, if any."""
    if started := re.search(r'WORKFLOW: (".*")', workflow):
        return f".github/workflows/{json.loads(started[1])}"
    call = re.search(r"uses: \./(\S+)", workflow)
    return call[1] if call else ""


def remove_unused_packages() -> list[str]:
    """The copies of bibsite that nothing installs any more."""
    installers = "".join(host.workflows().values()) + host.text(Path(pin.REQUIREMENTS))
    packages = [*Path(".github").glob("bibsite-*"), *Path(pin.FOLDER).glob("bibsite-*")]
    unused = [path for path in packages if pin.PACKAGE_FILE.fullmatch(path.name) and path.as_posix() not in installers]
    for path in unused:
        path.unlink()
    return [path.as_posix() for path in unused]


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
