"""CPU time for what a publication page offers to cite: five styles and three data formats.

python tests/benchmarks/citations.py RECORDS
"""

import gc
import sys
from functools import partial
from time import process_time

from bibsite import build, config
from bibsite.cite import bibtex, csl, ris, styles


def main(records):
    gc.set_threshold(100_000)  # as the command does
    settings = config.load(records=records)
    library = build.read(settings, build.Options(cache=False, jobs=1), lambda problem: None)
    works = build.collate(library, settings, lambda problem: None).works
    writers = {"bibtex": bibtex.entry, "ris": ris.entry, "csl-json": csl.item}
    writers |= {name: partial(styles.reference, style=name) for name in styles.LABELS}
    # Work by work and once only, as in a build: the writers share what they remember of names and titles.
    start = process_time()
    for work in works:
        for write in writers.values():
            write(work)
    print(f"{len(works):,} works: {(process_time() - start) / len(works) * 1e6:.0f} µs each for all eight")
    for name, write in writers.items():
        start = process_time()
        for work in works:
            write(work)
        print(f"  {name} alone, again: {(process_time() - start) / len(works) * 1e6:.0f} µs")


if __name__ == "__main__":
    main(*sys.argv[1:])
