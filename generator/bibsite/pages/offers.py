"""The feed, BibTeX file and embedded list of each member and group, under every slug that it has had.

Programs load these and follow no HTML redirect, so a former slug gets files of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bibsite import addresses
from bibsite.config import Config
from bibsite.model import Work
from bibsite.pages import arrangement, lists, reuse
from bibsite.pages.entries import Packed, one_version_each
from bibsite.pages.lists import Embed
from bibsite.pages.reuse import BibFile, Feed


class Offer(NamedTuple):
    slug: str
    former_slugs: tuple[str, ...]
    name: str
    works: Sequence[Work]


def plan(
    page_of: Callable[[str], str],
    offers: Sequence[Offer],
    works: Sequence[Work],
    entries: Mapping[str, Packed],
    config: Config,
) -> Iterator[Feed | BibFile | Embed]:
    """`page_of` gives the address of a slug's page. `works` are all of the site's, the newest first."""
    claimants = defaultdict(list)
    for offer in offers:
        for slug in offer.former_slugs:
            claimants[slug].append(offer)
    for offer in offers:
        own = [page_of(slug) for slug in offer.former_slugs if len(claimants[slug]) == 1]
        yield from _files(page_of(offer.slug), offer, own, entries, config)

    # A slug that namesakes claim offers the works of them all, as its page lists them all.
    shared = {slug: claiming for slug, claiming in claimants.items() if len(claiming) > 1}
    positions = {work.slug: at for at, work in enumerate(works)} if shared else {}
    for slug, claiming in shared.items():
        united = sorted({positions[work.slug] for offer in claiming for work in offer.works})
        name = ", ".join(dict.fromkeys(offer.name for offer in claiming))
        offer = Offer(slug, (), name, one_version_each([works[at] for at in united]))
        yield from _files(page_of(offer.slug), offer, (), entries, config)


def _files(
    page: str, offer: Offer, former_pages: Sequence[str], entries: Mapping[str, Packed], config: Config
) -> Iterator[Feed | BibFile | Embed]:
    feeds = list(reuse.feed(page, offer.name, offer.works, config))
    bibtex = reuse.bibtex(page, offer.works)
    embeds = list(lists.embeds(page, arrangement.by_year(offer.works), entries, config.site))
    yield from feeds
    yield bibtex
    yield from embeds
    for former in former_pages:
        yield from (replace(feed, address=addresses.feed(former)) for feed in feeds)
        yield replace(bibtex, address=addresses.bibtex(former))
        # The first page names the next, so the others need no copy.
        yield from (replace(first, address=addresses.embed(former)) for first in embeds[:1])
