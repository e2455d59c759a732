"""`bibsite serve`."""

import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING
from urllib.parse import quote

import click

from bibsite import config
from bibsite.cli import terminal

if TYPE_CHECKING:
    from bibsite.commands.serve import Preview


@click.command("serve")
@click.argument("records", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 for any.  [default: 8000]")
@click.option("--base-url", metavar="URL", help="The site's public address. The preview takes on its sub-path.")
def command(records: str | None, port: int, base_url: str | None) -> None:
    """Preview the site on this computer, and rebuild it on every change. It also has a page for answering doubts.

    \b
    Example:
      bibsite serve --port 8080
    """
    from tempfile import TemporaryDirectory
    from threading import Thread

    from bibsite.commands.serve import Preview
    from bibsite.commands.serve.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the preview's files go in either case
    load = partial(config.load, records=records, base_url=base_url)
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="bibsite-", ignore_cleanup_errors=True) as scratch:
        preview = Preview(load, Path(scratch), terminal.say)
        with Server(port, preview) as server:
            _refresh(preview)
            Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
            try:
                _follow(preview, server.origin)
            finally:
                server.shutdown()


def _follow(preview: "Preview", origin: str) -> None:
    from bibsite.commands.serve.overlay import REVIEW_PATH

    announced = ""
    while True:
        url = origin + quote(preview.shown.site.base if preview.shown.site else "/")
        if url != announced:
            terminal.result(f"Serving {url} (Ctrl-C stops)\n")
            terminal.say(f"Review doubts at {origin}{REVIEW_PATH}")
            announced = url
        preview.await_change()
        _refresh(preview)


def _refresh(preview: "Preview") -> None:
    start = perf_counter()
    with terminal.progress() as progress:
        preview.refresh(progress)
    shown = preview.shown
    for line in shown.problems:
        terminal.say(line)
    if not shown.site:
        terminal.say("Waiting for that to be put right.")
    elif shown.stale:
        terminal.say("The last good site stays up.")
    else:
        works, problems = len(shown.site.bibliography.works), len(shown.problems)
        counts = f"{terminal.count(works, 'work')}, {terminal.count(problems, 'problem')}"
        if shown.doubts:
            counts += f", at least {terminal.count(shown.doubts, 'doubt')} for the review page"
        terminal.say(f"Built the preview: {counts}, {perf_counter() - start:.2f} s")
