"""What every writer and style wants to know of a work."""

from functools import lru_cache

from bibsite.identifiers import Identifier
from bibsite.model import Work

IN_PERIODICALS = frozenset(("article-journal", "article-magazine", "article-newspaper", "review", "review-book"))
IN_BOOKS = frozenset(("chapter", "paper-conference", "entry", "entry-dictionary", "entry-encyclopedia"))
ON_THE_WEB = frozenset(("webpage", "post", "post-weblog"))


def doi(work: Work) -> str:
    """The work's DOI. arXiv gives one to every preprint, made from its number."""
    return work.identifier("doi") or (f"10.48550/arXiv.{number}" if (number := work.identifier("arxiv")) else "")


def url(work: Work) -> str:
    """The record's own link, or else its Handle's."""
    return work.url or (Identifier("handle", handle).url if (handle := work.handle) else "")


def link(work: Work) -> str:
    """The address most likely to last."""
    return _resolved(found) if (found := doi(work)) else url(work)


@lru_cache(maxsize=16)  # the styles ask in turn
def _resolved(doi: str) -> str:
    return Identifier("doi", doi).url


def keywords(work: Work) -> str:
    """One string: with commas, as most programs expect, unless a keyword holds one."""
    listed = ", ".join(work.keywords)
    if not listed or listed.count(",") < len(work.keywords):
        return listed
    return "; ".join(work.keywords) + ";" * (len(work.keywords) == 1)
