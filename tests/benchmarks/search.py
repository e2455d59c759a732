"""How quickly results follow a key, in Chromium from file://. docs/performance.md has the figures.

python tests/benchmarks/search.py SITE [QUERY ...]
"""

import shutil
import statistics
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

QUERIES = [
    "neural machine translation",
    "a survey of parsing",
    "wang",
    "trasnformer",
    "10.18653/v1/2020",
    '"word order" -author:li',
    "Koehn et al. 2007",
]

# From a key's input event to the frame after the one that shows its results.
TYPE = """async (text) => {
  const box = document.getElementById("search-box");
  const shown = new Promise((resolve) =>
    new MutationObserver((_, observer) => {
      if (document.getElementById("search-results").ariaBusy === "true") return;
      observer.disconnect();
      resolve();
    }).observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] }));
  box.value = text;
  const start = performance.now();
  box.dispatchEvent(new Event("input"));
  await shown;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def main(site, queries):
    fetched = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("request", lambda request: fetched.append(Path(url2pathname(urlsplit(request.url).path))))
        page.goto((site / "index.html").as_uri())
        page.wait_for_selector(".filter")
        print(f"front page with all that it loads: {sum(file.stat().st_size for file in fetched) / 1000:.0f} KB")
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def worked():
            """The milliseconds of CPU that the page's thread has used, which a busy machine changes little."""
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        keys = [query[:end] for query in queries for end in range(1, len(query) + 1)]
        for state in ("loading its part of the index", "loaded"):
            elapsed, cpu = [], []
            for text in keys:
                before = worked()
                elapsed.append(page.evaluate(TYPE, text))
                cpu.append(worked() - before)
            print(f"{len(keys)} keys, {state}:")
            for name, times in (("elapsed", elapsed), ("CPU", cpu)):
                slow = sum(time >= 100 for time in times)
                slowest = sorted(zip(times, keys, strict=True), reverse=True)[:3]
                named = ", ".join(f"{time:.0f} ms for {text!r}" for time, text in slowest)
                print(f"  {name}: median {statistics.median(times):.0f} ms; {slow} of 100 ms or more; slowest {named}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or QUERIES)
