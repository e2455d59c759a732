"""CPU time of merging, for ordinary records and for those that could make it quadratic.

python tests/benchmarks/merging.py [COUNT ...]
"""

import gc
import random
import sys
from time import process_time

from msgspec import structs

from bibsite import merge, names
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.problems import Place
from bibsite.text import Text

DOI = (Identifier("doi", "10.5555/supplement"),)
TITLE = Text("Reeds of the far northern ponds")
VOSS = names.parse_list("Voss, Ida")
SHAPES = {
    "distinct": {},
    "one title": {"title": TITLE},
    "one DOI": {"identifiers": DOI},
    "one title, author and year": {"title": TITLE, "authors": VOSS, "issued": Date(2020), "identifiers": ()},
    "one work": {"title": TITLE, "authors": VOSS, "identifiers": DOI},
}


def distinct(count):
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(3, 9))) for _ in range(5000)]
    for number in range(count):
        people = (f"{chance.choice(words).title()}, {chance.choice(words).title()}" for _ in range(4))
        yield Record(
            place=Place("a.bib", number + 1),
            format="bibtex",
            key_cited="yes",
            key=f"k{number}",
            type="article-journal",
            title=Text(" ".join(chance.choices(words, k=10))),
            authors=tuple(map(names.parse, people)),
            issued=Date(chance.randint(1990, 2025)),
            container_title="Pond Letters",
            pages=f"{number + 2}-{number + 9}",
            identifiers=(Identifier("doi", f"10.5555/{number + 1}"),),
        )


if __name__ == "__main__":
    gc.disable()  # as in a build
    for count in map(int, sys.argv[1:] or (1_000, 10_000)):
        ordinary = list(distinct(count))
        for shape, shared in SHAPES.items():
            records = [structs.replace(record, **shared) for record in ordinary]
            start = process_time()
            works = merge.into_works(records, lambda problem: None)
            print(f"{count:>7,} records, {shape}: {len(works):,} works in {process_time() - start:.2f} s")
