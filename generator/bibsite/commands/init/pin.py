"""Where a workflow gets this same bibsite from. Never by bare name, which on a package index could be anybody's."""

import base64
import hashlib
import io
import json
import re
import zipfile
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import bibsite
from bibsite.problems import Refusal

PYTHON = "3.15"  # on the runner, whichever ran `init`: the pinned libraries must have wheels for it
FOLDER = ".github/bibsite"
REQUIREMENTS = f"{FOLDER}/requirements.txt"
CONSTRAINTS = f"{FOLDER}/constraints.txt"

# No user or password, and nothing that a shell, YAML or a workflow would take for its own.
_HTTPS = r"https://[a-zA-Z0-9.-]+(?::\d+)?/[\w./~%+-]+"
_GIT = re.compile(rf"(?:git\+)?({_HTTPS}@[\w./+-]+(?:#subdirectory=[\w./-]+)?)", re.ASCII)
_ARCHIVE = re.compile(rf"{_HTTPS}\.(?:whl|tar\.gz|zip)(?:#sha256=[0-9a-f]+)?", re.ASCII)
PACKAGE_FILE = re.compile(r"bibsite-[\w.+-]+\.(?:whl|tar\.gz)", re.ASCII)


class Pin(NamedTuple):
    requirement: str  # for pip
    files: dict[str, bytes]  # that it needs in the folder


def choose(named: str | None) -> Pin:
    if named is not None:
        return _named(named)
    if url := _installed_from():
        return Pin(url, {})
    return _in_folder(f"bibsite-{bibsite.__version__}-py3-none-any.whl", pack())


def _named(source: str) -> Pin:
    if _ARCHIVE.fullmatch(source):
        return Pin(source, {})
    if found := _GIT.fullmatch(source):
        return Pin(f"git+{found[1]}", {})
    path = Path(source)
    if PACKAGE_FILE.fullmatch(path.name) and path.is_file():
        return _in_folder(path.name, path.read_bytes())
    raise Refusal(
        "bibsite: error: --install-from needs an https git URL that ends in @COMMIT or @TAG, the https URL of an"
        " archive, or a bibsite wheel on this computer; a URL may hold no user, password or query"
    )


def _in_folder(name: str, data: bytes) -> Pin:
    return Pin(f"./{FOLDER}/{name}", {f"{FOLDER}/{name}": data})


def _installed_from() -> str:
    """A URL with credentials is a private one, which the workflow could not fetch without them."""
    origin = json.loads(_distribution().read_text("direct_url.json") or "{}")
    vcs = origin.get("vcs_info", {})
    if vcs.get("vcs") != "git":
        return ""
    url = f"git+{origin['url']}@{vcs['commit_id']}"
    url += f"#subdirectory={origin['subdirectory']}" if origin.get("subdirectory") else ""
    return url if _GIT.fullmatch(url) else ""


def _distribution() -> metadata.Distribution:
    try:
        return metadata.distribution("bibsite")
    except metadata.PackageNotFoundError as fault:
        raise Refusal("bibsite: error: this copy is not installed; install it, or give --install-from") from fault


def pack() -> bytes:
    """The running package as a wheel. The same package always gives the same bytes."""
    package = Path(bibsite.__file__).parent
    folders = {"bibsite": package}
    if not (package / "templates").is_dir():  # an editable install
        folders["bibsite/templates"] = package.parents[1] / "templates"
    files = {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for prefix, folder in folders.items()
        for path in folder.rglob("[!.]*")
        if path.is_file() and path.parent.name != "__pycache__"
    }
    info = f"bibsite-{bibsite.__version__}.dist-info"
    distribution = _distribution()
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := distribution.read_text(name):
            files[f"{info}/{name}"] = text.encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: bibsite\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files = dict(sorted(files.items(), key=lambda item: (item[0].startswith(info), item[0])))
    listed = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{listed}{info}/RECORD,,\n".encode()

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
