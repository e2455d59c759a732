"""What every writer and style wants to know of a work."""

import re
from functools import lru_cache

from bibsite.identifiers import Identifier
from bibsite.model import Work
from bibsite.names import Credit

IN_PERIODICALS = frozenset(("article-journal", "article-magazine", "article-newspaper", "review", "review-book"))
IN_BOOKS = frozenset(("chapter", "paper-conference", "entry", "entry-dictionary", "entry-encyclopedia"))
ON_THE_WEB = frozenset(("webpage", "post", "post-weblog"))
_INDEX_LABELS = ("Review", "Letter", "Note", "Short survey")  # kinds of article, to PubMed and Scopus

# Too long for a page's number, or marked as electronic.
_ARTICLE_NUMBER = re.compile(r"\d{6,}|0\d{3,}|e\d{4,}")


def doi(work: Work) -> str:
    """The work's DOI. arXiv gives one to every preprint, made from its number."""
    return work.identifier("doi") or (f"10.48550/arXiv.{number}" if (number := work.identifier("arxiv")) else "")


def url(work: Work) -> str:
    """The Handle's address, which outlasts the record's own link, or else that."""
    return Identifier("handle", handle).url if (handle := work.handle) else work.url


def link(work: Work) -> str:
    """The address most likely to last."""
    return _resolved(found) if (found := doi(work)) else url(work)


@lru_cache(maxsize=1024)  # the styles ask in turn, each for a batch of works
def _resolved(doi: str) -> str:
    return Identifier("doi", doi).url


def cited_genre(work: Work) -> str:
    """Without an index's label for an article, which CSL styles would print as "[Review]", like a book's review."""
    return "" if work.type == "article-journal" or work.genre in _INDEX_LABELS else work.genre


def server(work: Work) -> str:
    """arXiv, for a preprint there that names no other place. Its own exports give "arXiv:2101.00001 [cs]"."""
    if work.type != "article" or work.container_title:
        return ""
    unnamed = not work.publisher or work.publisher.lower().startswith("arxiv")
    return "arXiv" if unnamed and work.identifier("arxiv") else ""


def article_number(work: Work) -> str:
    """The number that is cited in place of pages: the article has none, or counts its own from 1."""
    if number := work.article_number:
        return number if work.pages in ("", number) or work.pages.startswith(("1-", f"{number}:")) else ""
    is_number = "-" not in work.pages and work.type == "article-journal" and _ARTICLE_NUMBER.fullmatch(work.pages)
    return work.pages if is_number else ""


def page_ranges(pages: str) -> list[tuple[str, str]]:
    """The first and last page of each. Pages may have hyphens of their own: "1-1-1-10" is 1-1 to 1-10."""
    ranges = []
    for written in pages.split(","):
        pieces = written.strip().split("-")
        middle = len(pieces) if len(pieces) % 2 else len(pieces) // 2
        ranges.append(("-".join(pieces[:middle]), "-".join(pieces[middle:])))
    return ranges


def pages(written: str, dash: str = "–") -> str:
    """With the dash in each range."""
    if written.count("-") < 2:
        return written.replace("-", dash)
    return ", ".join([first + dash + last if last else first for first, last in page_ranges(written)])


def exported_pages(written: str) -> str:
    """With the usual hyphen, unless the pages have hyphens of their own."""
    return pages(written) if written.count("-") > written.count(",") + 1 else written


def contributors(work: Work, role: str) -> tuple[Credit, ...]:
    """By CSL's name for the role."""
    return tuple([credit for credit in work.contributors if credit.role.replace(" ", "-") == role])


def keywords(work: Work) -> str:
    """One string: with commas, as most programs expect, unless a keyword holds one."""
    listed = ", ".join(work.keywords)
    if not listed or listed.count(",") < len(work.keywords):
        return listed
    return "; ".join(work.keywords) + ";" * (len(work.keywords) == 1)
