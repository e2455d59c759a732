"""Time, memory and size of `bibsite build`. docs/performance.md has the figures.

python tests/benchmarks/builds.py folder DIR     DIR holds records/ and perhaps bibsite.toml
python tests/benchmarks/builds.py collaboration  works that all share the same long author list
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "bibsite", "build", "--base-url", "https://example.org/lab/"]
ADDED = "@article{added, author = {Voss, Ida}, title = {Reeds}, year = 2023}\n"


def build(folder):
    """Seconds, and the peak in MB of the resident memory of all the build's processes together."""
    peak, ended = 0, threading.Event()

    def watch():
        nonlocal peak
        while not ended.wait(0.2):
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))

    start = time.perf_counter()
    process = psutil.Popen(COMMAND, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    threading.Thread(target=watch).start()
    said = process.communicate()[1]
    ended.set()
    if process.returncode:
        sys.exit(said.decode())
    return time.perf_counter() - start, peak / 1e6


def measure(source, runs, scratch):
    figures = {"cold": [], "unchanged": [], "one added": []}
    for _ in range(runs):
        with tempfile.TemporaryDirectory(dir=scratch) as temporary:
            folder = Path(temporary)
            shutil.copytree(source / "records", folder / "records")
            if (source / "bibsite.toml").exists():
                shutil.copy(source / "bibsite.toml", folder)
            figures["cold"].append(build(folder))
            figures["unchanged"].append(build(folder))
            (folder / "records/added.bib").write_text(ADDED)
            figures["one added"].append(build(folder))
            size = sum(path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file())
    for name, found in figures.items():
        seconds, memory = zip(*found, strict=True)
        print(f"{name:10} {statistics.median(seconds):7.2f} s {max(memory):6.0f} MB of memory")
    print(f"{'site':10} {size / 1e6:7.1f} MB")


def collaboration(folder, works, authors):
    def word(number):
        return "".join("bdfgklmnprstvz"[int(digit)] + "aeiou"[int(digit) % 5] for digit in f"{number:04}").title()

    names = " and ".join(f"{word(number)}, {word(number % 97)}" for number in range(authors))
    entries = (
        f"@article{{k{n}, author = {{{names}}}, title = {{Decay of {word(n)}}}, year = {2010 + n % 12},"
        f" journal = {{Pond Letters}}, doi = {{10.5555/c{n}}}}}\n"
        for n in range(works)
    )
    (folder / "records").mkdir(exist_ok=True)
    (folder / "records/all.bib").write_text("".join(entries))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["folder", "collaboration"])
    parser.add_argument("folder", nargs="?", default=".", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--in", dest="scratch", help="where to build; a memory disk keeps the disk's noise out")
    options = parser.parse_args()
    if options.what == "folder":
        measure(options.folder, options.runs, options.scratch)
        return
    for authors in (1500, 3000):  # twice the credits, and four times the pairs
        print(f"200 works by the same {authors:,} authors")
        with tempfile.TemporaryDirectory(dir=options.scratch) as source:
            collaboration(Path(source), 200, authors)
            measure(Path(source), options.runs, options.scratch)


if __name__ == "__main__":
    main()
