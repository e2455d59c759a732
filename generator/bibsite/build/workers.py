"""Other processes for large inputs. They are always spawned, so every system runs the same way."""

import atexit
import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Lock, Thread
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from bibsite import plugins
from bibsite.problems import Refusal

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_POOL = 16  # batches, each some 25 ms of work; fewer are done by the time that a worker has started
_MOST_WORKERS = 16  # one process feeds them all
_BATCHES_AHEAD = 3  # for each worker, so that it has work for as long as this process is busy
_STARTING = Lock()


def batches(items: Iterable[T], size: Callable[[T], int], full: int) -> Iterator[list[T]]:
    batch: list[T] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size(item)
        if filled >= full:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


class Pool:
    """This process and some workers, which start when there first is enough to do.

    `jobs` counts them all, and is 0 for one on each core.
    """

    def __init__(self, jobs: int) -> None:
        self.workers = min((jobs or _cores()) - 1, _MOST_WORKERS) if _may_have_children() else 0
        self.executor: ProcessPoolExecutor | None = None
        self._preparations: list[Future[Any]] = []

    def map(self, function: Callable[[T], R], work: Iterable[T]) -> Iterator[R]:
        """The results, in order."""
        rest = iter(work)
        is_ready = bool(self.executor) and all(preparation.done() for preparation in self._preparations)
        first = [] if is_ready else list(islice(rest, _WORTH_A_POOL))
        if self.workers and (is_ready or len(first) == _WORTH_A_POOL):
            return self._shared(function, chain(first, rest))
        return map(function, chain(first, rest))

    def meanwhile(self, function: Callable[[], object]) -> None:
        """Have the workers do this while this process works alone."""
        for _ in range(self.workers):
            with suppress(RuntimeError):  # `map` reports a pool that has broken
                self._preparations.append(self._submit(function))

    def prepared(self) -> list[Any]:
        """What `meanwhile` has given so far."""
        return [each.result() for each in self._preparations if each.done() and not each.exception()]

    def close(self) -> None:
        if self.executor:
            self.executor.shutdown(cancel_futures=True)
            self.executor = None

    def _shared(self, function: Callable[[T], R], work: Iterator[T]) -> Iterator[R]:
        """This process takes a batch itself whenever the workers have enough waiting."""
        from concurrent.futures import BrokenExecutor, Future

        results: deque[Future[R]] = deque()
        try:
            for batch in work:
                if sum(not result.done() for result in results) < self.workers * _BATCHES_AHEAD:
                    results.append(self._submit(partial(function, batch)))
                else:
                    results.append(Future())
                    results[-1].set_result(function(batch))
                while results and results[0].done():
                    yield results.popleft().result()
            while results:
                yield results.popleft().result()
        except BrokenExecutor as fault:
            raise Refusal("bibsite: error: a worker stopped, perhaps for lack of memory; try `--jobs 1`") from fault

    def _submit(self, function: Callable[[], R]) -> "Future[R]":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        with _nothing_to_inherit():  # any call may start a worker
            self.executor = self.executor or ProcessPoolExecutor(self.workers, get_context("spawn"), _start_worker)
            with _interrupts_held():
                return self.executor.submit(function)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _may_have_children() -> bool:
    """A worker of the caller's own `multiprocessing.Pool` may not."""
    multiprocessing = sys.modules.get("multiprocessing")
    return not (multiprocessing and multiprocessing.current_process().daemon)


@contextmanager
def _nothing_to_inherit() -> Iterator[None]:
    """A worker that starts now runs neither the caller's script nor a module in the current folder.

    `multiprocessing` has no options for this. It runs `__main__` again, which never ends for a script with no guard,
    starts Python with the current folder on its path, and then hands over `sys.path`.
    """
    with _STARTING:
        main, path, safe_path = sys.modules["__main__"], sys.path, os.environ.get("PYTHONSAFEPATH")
        sys.path = [*plugins.import_path(), str(Path(plugins.__file__).parents[1])]
        sys.modules["__main__"] = ModuleType("__main__")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            yield
        finally:
            sys.modules["__main__"], sys.path = main, path
            del os.environ["PYTHONSAFEPATH"]
            if safe_path is not None:
                os.environ["PYTHONSAFEPATH"] = safe_path


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts now inherits the hold, so Ctrl-C cannot catch it half started."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process ends the build
    gc.set_threshold(100_000)
    atexit.register(os._exit, 0)  # freeing its memory piece by piece would keep the build waiting
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
