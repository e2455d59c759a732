"""What every writer and style wants to know of a work."""

from bibsite.model import Work


def doi(work: Work) -> str:
    """The work's DOI. arXiv gives one to every preprint, made from its number."""
    return work.doi or (f"10.48550/arXiv.{number}" if (number := work.identifier("arxiv")) else "")


def keywords(work: Work) -> str:
    """One string: with commas, as most programs expect, unless a keyword holds one."""
    listed = ", ".join(work.keywords)
    if listed.count(",") < len(work.keywords):
        return listed
    return "; ".join(work.keywords) + ";" * (len(work.keywords) == 1)
