"""Notice changes by looking at the files.

That works where notifications do not: on network drives, in containers, and for folders yet to be made.
"""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bibsite.output.staging import Stamp, stamp

Snapshot = dict[str, Stamp | None]

_PAUSE = 0.05  # seconds between looks, at least
_IDLE = 10  # the pause is this many times a look's own work, so that a large folder does not keep a core busy
_REST = 0.02  # seconds for which changed files must stay as they are, since an editor saves in several steps


def snapshot(watched: Iterable[Path]) -> Snapshot:
    return {path: stamp(path) for top in watched for path in _files(top)}


def await_change(watched: Sequence[Path], seen: Snapshot) -> None:
    """Return once the files differ from `seen` and have come to rest."""
    previous = seen
    while True:
        start = time.thread_time()
        current = snapshot(watched)
        if current != seen and current == previous:
            return
        just_changed = current != seen and previous == seen
        previous = current
        time.sleep(_REST if just_changed else max(_PAUSE, _IDLE * (time.thread_time() - start)))


def _files(top: Path) -> Iterator[str]:
    """Without hidden files and editors' backups."""
    if top.is_file():
        yield str(top)
    for folder, folders, names in os.walk(top):
        folders[:] = (name for name in folders if not name.startswith("."))
        yield from (f"{folder}/{name}" for name in names if not name.startswith(".") and not name.endswith("~"))
