"""How soon `bibsite serve` shows its first page and an edit, beside a cold build. docs/performance.md has the figures.

python tests/benchmarks/preview.py FILE --works 1000 10000

FILE is BibTeX, perhaps as .xz, whose entries each start a line. Its first entries are taken, in files of 1,000.
The exit code is 1 if a target is missed.
"""

import argparse
import lzma
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

BIBSITE = [sys.executable, "-m", "bibsite"]
BASE_URL = ["--base-url", "https://example.org/lab/"]
EDITS = 5
# Dated so that it leads the front page.
EDITED = "@article{{edited, author = {{Voss, Ida}}, title = {{{}}}, year = {{in press}}}}\n"
# By the number of works: the measure, its unit, and the most that it may be.
TARGETS = {1000: [("edit", "s", 0.5)], 10_000: [("first page", "builds", 0.5), ("edit", "builds", 0.25)]}


def write_records(source, works, folder):
    entries = []
    with (lzma.open if source.suffix == ".xz" else open)(source, "rb") as lines:
        for line in lines:
            if line.startswith(b"@"):
                if len(entries) == works:
                    break
                entries.append(b"")
            if entries:
                entries[-1] += line
    if len(entries) < works:
        sys.exit(f"{source} has only {len(entries):,} entries")
    folder.mkdir()
    for start in range(0, works, 1000):
        (folder / f"{start}.bib").write_bytes(b"".join(entries[start : start + 1000]))


def cold_build(folder):
    start = time.perf_counter()
    subprocess.run([*BIBSITE, "build", *BASE_URL], cwd=folder, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    shutil.rmtree(folder / "site")
    shutil.rmtree(folder / ".bibsite-cache")
    return seconds


def get(url, path):
    with closing(HTTPConnection(url.netloc, timeout=600)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read().decode()


def edit(url, file, text, title):
    """Seconds from saving to having the new page, asking as the reload script does."""
    version = re.search(r'data-version="(\w+)"', get(url, url.path))[1]
    start = time.perf_counter()
    file.write_bytes(EDITED.format(title).encode() + text)
    while get(url, f"/.bibsite/version?after={version}") == version:
        time.sleep(0.1)
    assert title in get(url, url.path)
    return time.perf_counter() - start


def preview(folder):
    """Seconds from the command to the front page, and for each edit of an entry at the top of a file."""
    file = folder / "records/0.bib"
    text = file.read_bytes()
    command = [*BIBSITE, "serve", "--port", "0", *BASE_URL]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = urlsplit(server.stdout.readline().split()[1])
            get(url, url.path)
            first = time.perf_counter() - start
            edits = []
            for number in range(EDITS):
                time.sleep(0.5 + number / 100)  # so that the edits fall at different times between the watcher's looks
                edits.append(edit(url, file, text, f"Reeds of marsh {number}"))
            return first, edits
        finally:
            server.terminate()
            file.write_bytes(text)


def measure(source, works, runs, scratch):
    """The median seconds of each measure. Builds and previews take turns."""
    seconds = {"cold build": [], "first page": [], "edit": []}
    with tempfile.TemporaryDirectory(dir=scratch) as temporary:
        folder = Path(temporary)
        write_records(source, works, folder / "records")
        for _ in range(runs):
            seconds["cold build"].append(cold_build(folder))
            first, edits = preview(folder)
            seconds["first page"].append(first)
            seconds["edit"] += edits
    return {name: statistics.median(each) for name, each in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--works", type=int, nargs="+", default=list(TARGETS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--in", dest="scratch", help="where to build; a memory disk keeps the disk's noise out")
    options = parser.parse_args()
    missed = False
    for works in options.works:
        seconds = measure(options.file, works, options.runs, options.scratch)
        builds = {name: taken / seconds["cold build"] for name, taken in seconds.items()}
        print(f"{works:,} works")
        for name, taken in seconds.items():
            print(f"  {name:10} {taken:6.2f} s {builds[name]:5.2f} builds")
        for name, unit, most in TARGETS.get(works, ()):
            met = (seconds if unit == "s" else builds)[name] <= most
            print(f"  {name} within {most} {unit}: {'met' if met else 'MISSED'}")
            missed = missed or not met
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
