"""All that the preview adds to a page: the problems, and a script that reloads it and links to the review page."""

import html

from bibsite.commands.serve import Shown

VERSION_PATH = "/.bibsite/version"
REVIEW_PATH = "/.bibsite/review/"
SCRIPT_PATH = "/.bibsite/reload.js"
# The server holds each answer until there is news, or for a second. Hidden tabs do not ask, since a browser opens
# only six connections to one server.
SCRIPT = f"""\
{{
  const version = document.currentScript.dataset.version;
  const look = async () => {{
    try {{
      const answer = document.hidden ? null : await fetch("{VERSION_PATH}?after=" + version);
      if (answer?.ok && (await answer.text()) !== version) return location.reload();
    }} catch {{}} // the server is stopped, and may come back
    setTimeout(look, 100);
  }};
  setTimeout(look, 100);

  const link = Object.assign(document.createElement("a"), {{ href: "{REVIEW_PATH}", lang: "en" }});
  link.style = "position:fixed;inset:auto 1rem 3rem auto;z-index:2147483646;padding:.3rem .9rem;border-radius:1rem;" +
    "background:#1f5681;color:#fff;font:14px/1.5 system-ui,sans-serif";
  link.append("Review doubts");
  if (window === top) document.body.append(link);
}}
"""

_MOST_PROBLEMS = 100
_BANNER_STYLE = (
    "position:fixed;inset:auto 0 0;z-index:2147483647;max-height:40vh;overflow:auto;padding:.6rem 1rem;"
    "background:#3b0d0d;color:#fff;font:14px/1.5 system-ui,sans-serif"
)


def added_to(page: bytes, shown: Shown) -> bytes:
    extras = f'{_banner(shown)}<script src="{SCRIPT_PATH}" data-version="{shown.version}"></script>'
    end = page.rfind(b"</body>") if b"</body>" in page else len(page)
    return page[:end] + extras.encode(errors="replace") + page[end:]


def notice(title: str, shown: Shown) -> bytes:
    """A page for when the site has none to give."""
    page = f'<!doctype html><html lang="en"><title>{title}</title><body><h1>{title}</h1></body></html>'
    return added_to(page.encode(), shown)


def _banner(shown: Shown) -> str:
    if not shown.problems:
        return ""
    number = len(shown.problems)
    title = f"{number:,} problem{'s' * (number > 1)}"
    if shown.stale and shown.site:
        title += "; this is the last good site"
    lines = [*shown.problems[:_MOST_PROBLEMS], *["The terminal lists the rest."] * (number > _MOST_PROBLEMS)]
    # Warnings alone stay folded, or they would cover every page of a large bibliography.
    unfolded = " open" if any(": error: " in line for line in lines) else ""
    return (
        f'<details id="bibsite-problems" lang="en" style="{_BANNER_STYLE}"{unfolded}>'
        f'<summary style="color:inherit;font-weight:600">{title}</summary>'
        + "".join(f'<p style="margin:.3rem 0;max-width:none;color:inherit">{html.escape(line)}</p>' for line in lines)
        + "</details>"
    )
