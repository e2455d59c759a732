"""Write a user's file whole or not at all, and wait for files that another program holds."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

_PAUSES = (0.02, 0.05, 0.1, 0.25, 0.5, 1, 1, 2)  # seconds
_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


def save(path: Path, data: bytes) -> None:
    """Create or replace a file, and create its folders. A failure names the file, and leaves it as it was.

    A link is followed, and a file keeps its permissions, its owner and its other names.
    """
    try:
        if path.as_posix().startswith(_OPEN_STREAMS) or (path.exists() and not path.is_file()):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            patiently([partial(_save, Path(os.path.realpath(path)), data)])
    except OSError as fault:
        # The same number gives the same class, so a closed pipe is still told apart.
        raise OSError(fault.errno, f"this file was not saved: {fault.strerror or fault}", str(path)) from fault


def patiently(steps: Iterable[Callable[[], object]]) -> None:
    """Take every step, and for five seconds retry those that are denied. Then raise the first denial that is left.

    On Windows a virus scanner or a backup may hold any file for a moment, which looks like a lack of permission.
    """
    for pause in (0, *_PAUSES):
        if pause:
            time.sleep(pause)
        denied = {}
        for step in steps:
            try:
                step()
            except PermissionError as fault:
                denied[step] = fault
        if not denied:
            return
        steps = denied
    raise next(iter(denied.values()))


def _save(file: Path, data: bytes) -> None:
    try:
        old = file.stat()
    except FileNotFoundError:
        file.parent.mkdir(parents=True, exist_ok=True)
        _replace(file, data, None)
        return
    if not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    if old.st_nlink > 1:
        _overwrite(file, data)
        return
    try:
        _replace(file, data, old)
    except OSError as fault:
        # Its folder may be read-only, its owner somebody else, or the file mounted by itself in a container.
        if fault.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
            raise
        _overwrite(file, data)


def _replace(file: Path, data: bytes, old: os.stat_result | None) -> None:
    draft = file.with_name(f".bibsite-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as stream:
            if old:
                new = draft.stat()
                if hasattr(os, "chown") and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                    os.chown(draft, old.st_uid, old.st_gid)
                draft.chmod(stat.S_IMODE(old.st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(file: Path, data: bytes) -> None:
    """The file is cut only after the writing, so on a full disk there is still room to put the old bytes back."""

    def write(content: bytes) -> None:
        with file.open("r+b") as stream:
            stream.write(content)
            stream.truncate()

    old = file.read_bytes()
    try:
        write(data)
    except BaseException:
        with suppress(OSError):
            write(old)
        raise
