"""What a lab's site has beside its works: pages, news, and the links from its texts. See docs/lab.md."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bibsite import names
from bibsite.config import Config
from bibsite.lab import fields
from bibsite.model import Bibliography, Essay, Group, Library, NewsItem, Work
from bibsite.problems import Problem, Report, doubt
from bibsite.text.fold import digest

_Text = TypeVar("_Text", Essay, NewsItem)


def credit(works: tuple[Work, ...], config: Config, report: Report) -> tuple[Work, ...]:
    """The works, with the owner as the author of talks that name none, and with the marks of the owner's fields."""
    if config.owner.strip():
        owner = (names.parse(config.owner),)
        works = tuple(replace(w, authors=owner) if w.type == "speech" and not w.authors else w for w in works)
    return fields.marked(works, config.site, report)


def with_texts(
    bibliography: Bibliography, library: Library, groups_named: Callable[[str], list[Group]], report: Report
) -> Bibliography:
    """The bibliography with its pages and news, and with the links and citations in every text followed."""
    essays = _at_own_addresses([essay for essay in library.essays if not essay.group])
    news = sorted(_at_own_addresses(library.news), key=lambda item: (item.date.parts, item.slug), reverse=True)
    bibliography = replace(bibliography, essays=tuple(essays), news=tuple(news))
    if not any(prose.place for prose in bibliography.texts()):
        return bibliography
    from bibsite.lab import mentions

    introduced = {e.place.file: group for e in library.essays if e.group for group in groups_named(e.group)}
    return mentions.followed(bibliography, introduced, report)


def doubts(bibliography: Bibliography, config: Config) -> Iterator[Problem]:
    yield from fields.suggestions(bibliography.works, config.site)
    for work in bibliography.works:
        for source in work.sources:
            if source.by_owner and source.place.file.lower().startswith("news/") and not (work.authors or work.venue):
                message = "this has a `title`, so it is listed as a work; if it is news, write `headline` in its place"
                yield doubt("news-as-work", source.place, message)


def _at_own_addresses(texts: Sequence[_Text]) -> list[_Text]:
    """Of several files with one slug, such as `about.md` and `about/index.md`, the topmost keeps it."""
    by_slug: dict[str, _Text] = {}
    for text in sorted(texts, key=lambda text: (text.place.file.count("/"), text.place)):
        slug = f"{text.slug}-{digest(text.place.file)}" if text.slug in by_slug else text.slug
        by_slug[slug] = replace(text, slug=slug)
    return list(by_slug.values())
