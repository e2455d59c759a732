"""CPU time of resolving people and assigning groups. docs/people.md has the figures.

python tests/benchmarks/persons.py RECORDS    a folder or file of records
python tests/benchmarks/persons.py            works that share most of one long author list
"""

import gc
import sys
import time
from random import Random

from bibsite import build, groups, merge, names, people
from bibsite.config import Config
from bibsite.model import Work


def collaboration(works=200, authors=3000):
    """Each work drops a few authors. Many share a family name, and every other work gives only initials."""
    random = Random(0)

    def word():
        return "".join(random.choices("ba de ki lor mun pas ter vol wen zu".split(), k=3)).title()

    everybody = [(word(), word()) for _ in range(authors)]
    return [
        Work(
            slug=str(number),
            key=str(number),
            authors=tuple(
                names.parse(f"{family}, {given if number % 2 else given[0] + '.'}")
                for family, given in everybody
                if random.random() > 0.01
            ),
        )
        for number in range(works)
    ]


def timed(label, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    print(f"{label}: {time.process_time() - start:.2f} s")
    return result


def main(records=""):
    gc.set_threshold(100_000)  # as the command does
    problems, config = [], Config(records=records)
    if records:
        library = build.read(config, build.Options(cache=False, jobs=1), problems.append)
        works, profiles = merge.into_works(library.records, problems.append), library.profiles
    else:
        works, profiles = collaboration(), ()
    works, persons = timed("people", people.resolve, works, profiles, problems.append)
    works, found = timed("groups", groups.assign, works, persons, (), config, problems.append)
    doubts = timed("doubts", lambda: [*people.doubts(works, persons, profiles), *groups.doubts(works, config)])
    credits = sum(len(work.authors) + len(work.editors) for work in works)
    print(f"{len(works)} works, {credits} credits, {len(persons)} people, {len(found)} groups, {len(doubts)} doubts")


if __name__ == "__main__":
    main(*sys.argv[1:])
