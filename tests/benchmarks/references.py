"""How many references of real works equal pandoc's, in each built-in style.

python tests/benchmarks/references.py RECORDS [--works 500] [--half 1] [--differences]

The two halves share no work: study the differences in one, and take the figure from the other.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from pathlib import Path

from bibsite import build, config
from bibsite.cite import styles

sys.path.insert(0, str(Path(__file__).parents[1]))
from cite import peer


def drawn(works, count, half):
    """One work of each type in turn, so that journal articles do not crowd out the rest."""
    by_type = defaultdict(list)
    for work in sorted(works, key=lambda work: random.Random(str(work.sources[0].place)).random()):
        by_type[work.type].append(work)
    halves = [of_type[half - 1 :: 2] for _, of_type in sorted(by_type.items())]
    return list(filter(None, chain.from_iterable(zip_longest(*halves))))[:count]


def compare(works, differences):
    print(", ".join(f"{count} {kind}" for kind, count in Counter(work.type for work in works).most_common()))
    for style in styles.LABELS:
        with tempfile.TemporaryDirectory() as folder:
            theirs = peer.by_pandoc(works, style, Path(folder))
        rows = [(work.type, peer.ours(work, style), other) for work, other in zip(works, theirs, strict=True)]
        same = Counter(kind for kind, ours, other in rows if ours == other)
        articles = f"{same['article-journal']} of {sum(work.type == 'article-journal' for work in works)}"
        print(f"{style}: {same.total()} of {len(rows)} ({same.total() / len(rows):.0%}); journal articles: {articles}")
        for kind, ours, other in sorted(rows) if differences else ():
            if ours != other:
                print(f"  {kind}\n    bibsite: {ours}\n    pandoc:  {other}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records")
    parser.add_argument("--works", type=int, default=500)
    parser.add_argument("--half", type=int, choices=(1, 2), default=1)
    parser.add_argument("--differences", action="store_true", help="print each pair that differs")
    options = parser.parse_args()
    settings = config.load(records=options.records)
    library = build.read(settings, build.Options(cache=False, jobs=1), lambda problem: None)
    works = build.collate(library, settings, lambda problem: None).works
    compare(drawn(works, options.works, options.half), options.differences)


if __name__ == "__main__":
    main()
