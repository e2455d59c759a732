"""Recall and false merges on labelled duplicates, with the records' identifiers and without them.

python tests/benchmarks/duplicates.py FOLDER...

Each folder holds `records.json` (CSL-JSON) and `clusters.json` (for each work with several records, their ids).
"""

import json
import sys
from itertools import combinations
from pathlib import Path
from time import process_time

from msgspec import structs

from bibsite import merge, readers
from bibsite.model import Record


def pairs(groups):
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


if __name__ == "__main__":
    for folder in map(Path, sys.argv[1:]):
        items = readers.read_bytes("records.json", (folder / "records.json").read_bytes())
        whole = [item for item in items if isinstance(item, Record)]
        bare = [structs.replace(record, identifiers=()) for record in whole]
        true = pairs(json.loads((folder / "clusters.json").read_bytes()))
        for label, records in (("with identifiers", whole), ("without", bare)):
            start = process_time()
            works = merge.into_works(records, lambda problem: None)
            seconds = process_time() - start
            found = pairs([source.key for source in work.sources] for work in works)
            recall = len(found & true) / len(true)
            print(f"{folder.name}, {label}: recall {recall:.3f}, {len(found - true)} false pairs, {seconds:.2f} s")
