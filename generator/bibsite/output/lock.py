"""One build at a time writes to a site. The system lifts the lock when its process ends, however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
    import tempfile
    import time

    from bibsite.text.fold import digest

    @contextmanager
    def held(site: Path) -> Iterator[None]:
        """Windows cannot lock a folder, so a file among the temporary ones stands for it."""
        with Path(tempfile.gettempdir(), f"bibsite-{digest(str(site.resolve()).lower(), 16)}.lock").open("ab") as file:
            while True:
                with suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.1)
            site.mkdir(parents=True, exist_ok=True)
            yield

else:
    import fcntl

    @contextmanager
    def held(site: Path) -> Iterator[None]:
        while True:
            site.mkdir(parents=True, exist_ok=True)
            folder = os.open(site, os.O_RDONLY)
            try:
                with suppress(OSError):  # some network drives have no locks
                    fcntl.flock(folder, fcntl.LOCK_EX)
                # The build before this one may have failed, and taken its empty folder away.
                if site.exists() and os.path.samestat(os.fstat(folder), site.stat()):
                    yield
                    return
            finally:
                os.close(folder)
