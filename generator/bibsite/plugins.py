"""The readers, filters and export formats that installed packages add through entry points."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from bibsite.problems import Refusal

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Kind = Literal["readers", "filters", "exports"]  # after "bibsite.", the group of its entry points


class Plugin(NamedTuple):
    entry: "EntryPoint"
    package: str  # its name and version

    def __str__(self) -> str:
        return f"the plug-in {self.entry.name!r} of {self.package}"

    def load(self) -> Any:
        try:
            return _loaded(self.entry)
        except (Exception, SystemExit) as fault:
            raise Refusal(f"bibsite: error: {self.failure('could not be loaded', fault)}") from fault

    def failure(self, what: str, fault: BaseException) -> str:
        return f"{self} {what} ({type(fault).__name__}: {fault}); repair, upgrade or uninstall that package"


def names(kind: Kind) -> list[str]:
    return [plugin.entry.name for plugin in _installed(tuple(sys.path)) if plugin.entry.group == f"bibsite.{kind}"]


def of_kind(kind: Kind) -> dict[str, Plugin]:
    """By name, A to Z. None is imported before its `load`."""
    plugins: dict[str, Plugin] = {}
    for plugin in _installed(tuple(sys.path)):
        if plugin.entry.group == f"bibsite.{kind}" and plugins.setdefault(plugin.entry.name, plugin) != plugin:
            rival = plugins[plugin.entry.name].package
            raise Refusal(f"bibsite: error: {plugin} has the same name as one of {rival}; uninstall one of the two")
    return plugins


def fingerprint() -> bytes:
    """Changes when a plug-in is installed, removed, upgraded or edited. A process keeps the one that it began with."""
    return _fingerprint(_installed(tuple(sys.path)))


def import_path() -> list[str]:
    """`sys.path` without the current folder and the script's, which Python adds unasked and which may be a project's.

    They stay where an installed package has put them, after the standard library.
    """
    script = getattr(sys.modules.get("__main__"), "__file__", None) or "-"
    unasked = {os.path.realpath("."), str(Path(script).resolve().parent)}
    standard = str(Path(os.__file__).parent)
    start = sys.path.index(standard) if standard in sys.path else len(sys.path)
    leading = [folder for folder in sys.path[:start] if os.path.realpath(folder) not in unasked]
    return leading + [folder for folder in sys.path[start:] if folder]


@cache
def _installed(sys_path: tuple[str, ...]) -> tuple[Plugin, ...]:
    """`sys_path` only tells when to look again."""
    folders = import_path()
    if not any(map(_mentions_plugins, folders)):
        return ()
    from importlib.metadata import distributions

    plugins: list[Plugin] = []
    seen = set()
    for package in distributions(path=folders):
        if package.name not in seen:  # the first on the path is the one that Python imports
            seen.add(package.name)
            entries = (entry for entry in package.entry_points if entry.group.startswith("bibsite."))
            plugins += (Plugin(entry, f"{package.name} {package.version}") for entry in entries)
    return tuple(sorted(plugins, key=str))


def _mentions_plugins(folder: str) -> bool:
    """A quick look, since importing and asking `importlib.metadata` would slow every small build."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".dist-info", ".egg-info")):
                with suppress(OSError):
                    if b"[bibsite." in Path(entry, "entry_points.txt").read_bytes():
                        return True
    return False


@cache
def _loaded(entry: "EntryPoint") -> Any:
    return entry.load()


@cache
def _fingerprint(plugins: tuple[Plugin, ...]) -> bytes:
    parts: list[object] = [(plugin.package, plugin.entry) for plugin in plugins]
    for module in sorted({plugin.entry.value.partition(":")[0].partition(".")[0].strip() for plugin in plugins}):
        for file in sorted(_files_of(module)):
            with suppress(OSError):
                status = file.stat()
                parts.append((file, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return ascii(parts).encode()


def _files_of(module: str) -> Iterator[Path]:
    """All of a package's files, or a lone module and those beside it, which it may import."""
    from importlib.util import find_spec

    with suppress(ImportError, ValueError):  # `load` says what is wrong
        spec = find_spec(module)
        if spec and spec.submodule_search_locations:
            for folder in spec.submodule_search_locations:
                files = (path for path in Path(folder).rglob("*") if path.is_file())
                yield from (file for file in files if file.parent.name != "__pycache__")
        elif spec and spec.origin:
            yield from Path(spec.origin).parent.glob("*.py")
