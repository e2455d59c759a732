"""How quickly results follow a key, in Chromium from file://. docs/performance.md has the figures.

python tests/benchmarks/search.py SITE [QUERY ...] [--pace MILLISECONDS]

Each query is typed in a new window, 2 s after it opens, when the page has loaded none of the index's words:

- As a person does: the box gets the focus, the first key follows 300 ms later, and the others every 120 ms, which is
  100 words a minute. A key is timed from when it is due, so it pays for any work that it has to wait for.
- With no pauses: the box never gets the focus, and each key follows the results of the last.
- With no pauses again, on the page that has now loaded what the query needs.

A key's time ends when the window is painted full of its results. The entries below the window come later, and so does
the exact answer where the first was a draft. "Complete" is the time from a query's last key until both are there.
"CPU" is all the work of the page's thread since the last key's results, or since before the focus. A busy machine
changes it little.
"""

import argparse
import shutil
import statistics
import time
from collections import defaultdict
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
    '"error analysis"',
]
NEW_WINDOW = 2000  # milliseconds, in which Chromium is still busy with a window's own controls
AFTER_FOCUS = 300
PACE = 120

# Gives the time of the frame after the one that shows a key's results.
TYPE = """async (text) => {
  const [box, results, list, more] = ["box", "results", "list", "more"].map((id) => document.getElementById(`search-${id}`));
  const shown = new Promise((resolve) =>
    new MutationObserver((_, observer) => {
      if (results.ariaBusy === "true") return;
      observer.disconnect();
      resolve();
    }).observe(results, { attributeFilter: ["aria-busy"] }));
  box.value = text;
  box.dispatchEvent(new Event("input"));
  await shown;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (!more.hidden && list.getBoundingClientRect().bottom < innerHeight) throw new Error("the window is not full");
  return Date.now();
}"""  # noqa: E501
# Gives the time at which there is a whole page of results that are no draft.
COMPLETE = """() => {
  const [list, more, save] = ["list", "more", "download"].map((id) => document.getElementById(`search-${id}`));
  const { loading } = JSON.parse(document.getElementById("search-form").dataset.words);
  const count = list.children.length;
  const isDraft = count ? save.disabled : document.getElementById("search-status").textContent === loading;
  return !isDraft && (more.hidden || count >= 20) && Date.now();
}"""


def now():
    return 1000 * time.time()


def opened(page, site):
    page.goto((site / "index.html").as_uri())
    page.wait_for_selector(".filter")
    page.evaluate("0")  # the first call installs Playwright's own script, which no key should pay for
    page.wait_for_timeout(NEW_WINDOW)
    return page


def weigh(browser, site):
    fetched = []
    with browser.new_page() as page:
        page.on("request", lambda request: fetched.append(Path(url2pathname(urlsplit(request.url).path))))
        opened(page, site)
        print(f"front page with all that it loads: {sum(file.stat().st_size for file in fetched) / 1000:.0f} KB")
        page.focus("#search-box")
        page.wait_for_timeout(500)
        print(f"once the box has the focus: {sum(file.stat().st_size for file in fetched) / 1000:.0f} KB")


def type_query(page, query, times, pace=0):
    """Adds (milliseconds, text) to the lists in `times`."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = worked()
    if pace:
        page.focus("#search-box")
    first = now() + AFTER_FOCUS
    for typed in range(len(query)):
        text = query[: typed + 1]
        due = first + typed * pace if pace else now()
        time.sleep(max(0, due - now()) / 1000)
        times["elapsed"].append((page.evaluate(TYPE, text) - due, text))
        after = worked()
        times["CPU"].append((after - before, text))
        before = after
    times["complete"].append((page.wait_for_function(COMPLETE).json_value() - due, query))


def report(way, times):
    print(f"{len(times['elapsed'])} keys, {way}:")
    for name, each in times.items():
        median = statistics.median(taken for taken, _ in each)
        slow = sum(taken >= 100 for taken, _ in each)
        slowest = ", ".join(f"{taken:.0f} ms for {text!r}" for taken, text in sorted(each, reverse=True)[:3])
        print(f"  {name}: median {median:.0f} ms; {slow} of 100 ms or more; slowest {slowest}")


def main(site, queries, pace):
    paced, unpaused, loaded = (defaultdict(list) for _ in range(3))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        weigh(browser, site)
        for query in queries:
            with browser.new_page() as page:
                type_query(opened(page, site), query, paced, pace)
            with browser.new_page() as page:
                type_query(opened(page, site), query, unpaused)
                type_query(page, query, loaded)
    report(f"as a person types, every {pace} ms", paced)
    report("with no pauses", unpaused)
    report("with no pauses, loaded", loaded)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("site", type=Path)
    parser.add_argument("queries", nargs="*", default=QUERIES)
    parser.add_argument("--pace", type=int, default=PACE)
    given = parser.parse_args()
    main(given.site.resolve(), given.queries, given.pace)
