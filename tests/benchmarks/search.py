"""How quickly results follow a key, in Chromium. docs/performance.md has the figures.

python tests/benchmarks/search.py SITE [QUERY ...]
"""

import shutil
import statistics
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

QUERIES = ["neural machine translation", "a survey of parsing", "wang", "trasnformer", "10.18653/v1/2020"]

# From each key's input event to the frame after the one that shows its results.
TYPE = """async (query) => {
  const box = document.getElementById("search-box");
  const times = [];
  for (let end = 1; end <= query.length; end++) {
    const shown = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.getElementById("search-status"), { childList: true }));
    box.value = query.slice(0, end);
    const start = performance.now();
    box.dispatchEvent(new Event("input"));
    await shown;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times;
}"""


def main(site, queries):
    fetched = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("request", lambda request: fetched.append(Path(url2pathname(urlsplit(request.url).path))))
        page.goto((site / "index.html").as_uri())
        page.wait_for_selector(".filter")
        print(f"front page with all that it loads: {sum(file.stat().st_size for file in fetched) / 1000:.0f} KB")
        for state in ("loading its part of the index", "loaded"):
            times = [time for query in queries for time in page.evaluate(TYPE, query)]
            print(f"{len(times)} keys, {state}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or QUERIES)
