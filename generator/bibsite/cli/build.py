"""`bibsite build`."""

import gc
import sys
from time import perf_counter

import click

from bibsite import build, config
from bibsite.cli import terminal
from bibsite.cli.terminal import count


@click.command("build")
@click.argument("records", required=False)
@click.option("-o", "--output", metavar="FOLDER", help="Where the site goes.  [default: site]")
@click.option("--base-url", metavar="URL", help="The site's public address, for the sitemap, feeds and meta tags.")
@click.option("--strict", is_flag=True, help="Leave the site untouched, and fail, if there is a warning or an error.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="How many processes to use.  [default: all cores]"
)
def command(
    records: str | None, output: str | None, base_url: str | None, strict: bool, no_cache: bool, jobs: int | None
) -> None:
    """Build the site from RECORDS, a folder or one file (default: records).

    \b
    Example:
      bibsite build --base-url https://example.org/lab/
    """
    start = perf_counter()
    gc.disable()  # a build leaves few cycles, and the process ends with it
    sys.setswitchinterval(0.0005)  # the workers wait for the threads that take their results
    settings = config.load(records=records, output=output, base_url=base_url)
    with terminal.progress() as progress:
        options = build.Options(strict=strict, cache=not no_cache, jobs=jobs or 0, progress=progress)
        outcome = build.build(settings, options)
    terminal.show(outcome.problems, settings.records)
    terminal.result(summary(outcome, settings.output, perf_counter() - start) + "\n")
    gc.freeze()  # or Python would look for cycles all the same as it ends
    lost = any(problem.severity == "error" for problem in outcome.problems)
    raise SystemExit(int(lost or not outcome.written))


def summary(outcome: build.Outcome, output: str, seconds: float) -> str:
    size = f"{outcome.size / 10**6:,.1f} MB" if outcome.size >= 10**6 else f"{outcome.size / 1000:.0f} KB"
    shown_doubts = sum(problem.severity == "doubt" for problem in outcome.problems)
    doubts = shown_doubts + outcome.doubts
    counts = (
        count(outcome.files, "file"),
        count(outcome.records, "record"),
        count(outcome.works, "work"),
        count(outcome.people, "person", "people"),
        count(len(outcome.problems) - shown_doubts, "problem"),
        *([f"at least {count(doubts, 'doubt')} for `bibsite check`"] if doubts else []),
    )
    verdict = f"Built {output} ({size})" if outcome.written else f"Left {output} untouched (--strict)"
    return f"{verdict}: {', '.join(counts)}, {seconds:.2f} s"
