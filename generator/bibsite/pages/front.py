"""The front page with its list, feed and embed."""

from collections.abc import Iterator, Mapping, Sequence

from bibsite import addresses
from bibsite.config import Config
from bibsite.likeness import Directory
from bibsite.model import NO_PROSE, Bibliography, Link, Person, Work
from bibsite.pages import arrangement, lists, reuse, texts
from bibsite.pages.entries import Packed, one_version_each, thumbnail
from bibsite.pages.lists import Embed, Listing
from bibsite.pages.reuse import Feed


class FrontPage(Listing, frozen=True):
    """The first page of the site's main list."""

    news: tuple[texts.Teaser, ...] = ()
    references: tuple[Packed, ...] = ()  # the works that the introduction cites
    owner: Person | None = None  # of a personal site, if they have a profile
    photo: Link | None = None  # the owner's


def plan(
    bibliography: Bibliography, listed: Sequence[Work], entries: Mapping[str, Packed], config: Config
) -> Iterator[Listing | Embed | Feed]:
    settings = config.site
    essay = next((essay for essay in bibliography.essays if essay.slug == "index"), None)
    owner = _owner(bibliography, config)
    first = FrontPage(
        addresses.FRONT,
        "index",
        introduction=essay.body if essay else NO_PROSE,
        references=texts.references(essay, entries) if essay else (),
        news=tuple(texts.teaser(item, config) for item in bibliography.news[: settings.news]),
        owner=owner,
        photo=thumbnail(owner.profile.photo, config) if owner and owner.profile else None,
        selected=tuple(entries[work.slug] for work in _selected(bibliography.works)),
        feed=reuse.feed_address(addresses.FRONT, config),
    )
    arranged = arrangement.chosen(settings)(listed)
    yield from lists.listing(first, arranged, entries, settings)
    yield from lists.embeds(addresses.FRONT, arranged, entries, settings)
    yield from reuse.feed(addresses.FRONT, "", listed, config)


def _owner(bibliography: Bibliography, config: Config) -> Person | None:
    members = [person for person in bibliography.persons if person.profile] if config.owner.strip() else []
    return next(iter(Directory(members).find(config.owner)), None) if members else None


def _selected(works: tuple[Work, ...]) -> list[Work]:
    """The owner's word holds for the very version that it names, and outranks the members' dates."""
    return one_version_each([work for work in works if work.selected])
