"""Builds that are large enough for the pool, and what becomes of them when something goes wrong."""

import operator
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from bibsite import build, config
from bibsite.build import workers
from bibsite.problems import Refusal
from support import bibsite, files_of, write

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """A folder of one large file, and the site that one process makes of it."""
    folder = tmp_path_factory.mktemp("large")
    entries = (
        f"@article{{k{n}, author = {{Voss{'abcdefg'[n % 7]}, Ida}}, title = {{Reeds {n}}}, year = {2000 + n % 9},"
        f" doi = {{10.5555/r{n}}}, abstract = {{{f'Pond {n} is deep. ' * 400}}}}}\n"
        for n in range(520)
    )
    write(folder, {"records/all.bib": "".join(entries)})
    assert bibsite(folder, "build", "--jobs", "1", "--no-cache").returncode == 0
    return folder / "records", files_of(folder / "site")


@pytest.fixture
def expected(reference, tmp_path):
    shutil.copytree(reference[0], tmp_path / "records")
    return reference[1]


@pytest.fixture
def ctrl_c():
    """A shell's background job ignores SIGINT, and so would the builds that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def started(folder):
    command = [sys.executable, "-m", "bibsite", "build", "--jobs", "2"]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)


def test_two_builds_at_once_give_the_bytes_of_one_process(expected, tmp_path):
    builds = [started(tmp_path), started(tmp_path)]
    assert [(each.communicate()[1], each.returncode) for each in builds] == [(b"", 0)] * 2
    assert files_of(tmp_path / "site") == expected


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_next_build_repairs_an_interrupted_one(expected, tmp_path, ctrl_c, ending):
    running = started(tmp_path)
    while not (tmp_path / "site/.bibsite-staging/site/publications").exists():
        assert running.poll() is None
        time.sleep(0.002)
    # Ctrl-C reaches the whole group. A kill reaches the main process, and its workers must then end by themselves.
    (os.killpg if ending == "SIGINT" else os.kill)(running.pid, getattr(signal, ending))
    said = running.communicate(timeout=60)[1]
    if ending == "SIGINT":
        assert (running.returncode, said, (tmp_path / "site").exists()) == (130, b"bibsite: interrupted\n", False)
    assert bibsite(tmp_path, "build").returncode == 0
    assert files_of(tmp_path / "site") == expected


def test_a_dead_worker_ends_the_build_with_a_message():
    with closing(workers.Pool(2)) as pool, pytest.raises(Refusal, match="a worker stopped"):
        pool.meanwhile(partial(os._exit, 1))
        list(pool.map(abs, range(20)))


def test_results_come_in_order_whichever_process_gives_them():
    with closing(workers.Pool(2)) as pool:
        assert list(pool.map(abs, range(0, -200, -1))) == list(range(200))


def test_what_a_worker_prepared_comes_back_unless_it_failed():
    with closing(workers.Pool(2)) as pool:
        pool.meanwhile(partial(int, "reeds"))
        pool.meanwhile(partial(abs, -2))
        list(pool.map(abs, range(20)))  # the worker takes its share of these after them
        assert pool.prepared() == [2]


def test_jobs_count_this_process():
    with closing(workers.Pool(2)) as pool:
        processes = set(pool.map(operator.call, [os.getpid] * 50))
    assert len(processes) == 2 and os.getpid() in processes


@pytest.mark.parametrize("settings", ["", '[site]\nauthor_pages = "members"'])
def test_progress_ends_full(tmp_path, settings):
    authors = " and ".join(f"Voss{letter * 3}, Ida" for letter in "abcdefghijklmnopqrstuvwxyz")
    write(
        tmp_path, {"records/a.bib": f"@book{{a, author = {{{authors}}}, title = {{Reeds}}}}", "bibsite.toml": settings}
    )
    for _ in "a cold build", "one with no page to render":
        steps = []
        options = build.Options(progress=lambda *step, steps=steps: steps.append(step))
        build.build(config.load(folder=tmp_path), options)
        assert steps[-1][0] == "Rendering" and steps[-1][1] == steps[-1][2] > 0
        assert all(done <= total for _, done, total in steps)
        write(tmp_path, {"records/empty.bib": "% nothing\n"})


def test_little_work_starts_no_pool():
    pool = workers.Pool(2)
    assert list(pool.map(abs, [-1, -2])) == [1, 2]
    assert pool.executor is None
