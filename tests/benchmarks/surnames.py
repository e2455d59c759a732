"""How often a surname with one slip still finds its author, in Chromium. docs/performance.md has the figures.

python tests/benchmarks/surnames.py SITE

The site needs its CSL-JSON download, which says who wrote what.
"""

import json
import random
import shutil
import string
import sys
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from bibsite.render import terms

NAMES = 250  # for each kind of slip
SHORTEST = 5  # letters; a slip in a shorter name mostly gives somebody else's
FIRST = 3

# The family names of the people of a query's first results.
FAMILIES = """async ([query, first]) => {
  const answer = await bibsiteSearch.find(query);
  const works = await bibsiteSearch.ordered(answer.scores, "relevance", answer);
  const items = (await bibsiteSearch.citations(works.slice(0, first))).map(([, , item]) => item);
  return items.flatMap((item) => item.author ?? item.editor ?? []).map((name) => name.family ?? "");
}"""


def slips(name, chance):
    """One of each kind, at any place, the first letter included."""
    at, pair = chance.randrange(len(name)), chance.randrange(len(name) - 1)
    letter = chance.choice(string.ascii_lowercase)
    return {
        "dropped": name[:at] + name[at + 1 :],
        "added": name[:at] + letter + name[at:],
        "changed": name[:at] + letter + name[at + 1 :],
        "swapped": name[:pair] + name[pair + 1] + name[pair] + name[pair + 2 :],
    }


def main(site):
    items = json.loads((site / "downloads/bibliography.json").read_bytes())
    families = {name.get("family", "") for item in items for name in item.get("author", ())}
    names = sorted({terms.words(family)[0] for family in families if family.isalpha() and len(family) >= SHORTEST})
    chance = random.Random(0)
    hits = defaultdict(list)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((site / "index.html").as_uri())
        page.wait_for_selector(".filter")
        for name in chance.sample(names, min(NAMES, len(names))):
            for kind, typed in slips(name, chance).items():
                if typed == name:
                    continue
                shown = page.evaluate(FAMILIES, [typed, FIRST])
                hits[kind].append(name in terms.words(" ".join(shown)))
                if not hits[kind][-1]:
                    print(f"missed: {typed} for {name}", file=sys.stderr)
    hits["all"] = [hit for each in hits.values() for hit in each]
    for kind, each in hits.items():
        print(f"{kind}: {sum(each) / len(each):.1%} of {len(each):,} have the author in the first {FIRST}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
