"""Addresses that were once published keep leading to their work, person, group or page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from bibsite import addresses, problems
from bibsite.config import Config
from bibsite.model import Essay, Group, NewsItem, Person, Work
from bibsite.pages.base import Page, Pointer
from bibsite.problems import Place, Report
from bibsite.text.fold import slugify

# A name that every file system takes, and that is neither hidden nor a step upwards.
_SAFE_NAME = re.compile(r'(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[^. ][^<>:"/\\|?*\x00-\x1f]*(?<![. ])', re.I)
_PAGE_SUFFIXES = (".html", ".htm")
_LONGEST = 200  # bytes


class Redirect(Page, frozen=True):
    """An old address, which forwards the visitor to its one target."""

    targets: tuple[Pointer, ...]


class Choice(Page, frozen=True):
    """An old address with several targets, which asks the visitor which was meant."""

    targets: tuple[Pointer, ...]


def plan(
    works: Sequence[Work],
    persons: Sequence[Person],
    groups: Sequence[Group],
    former_lists: Iterable[tuple[str, dict[str, Pointer]]],
    taken: Iterable[str],
    config: Config,
    report: Report,
    texts: Sequence[Essay | NewsItem] = (),
) -> Iterator[Redirect | Choice]:
    """`taken` holds every other address of the site. Those are never replaced."""
    claims: dict[str, dict[str, Pointer]] = defaultdict(dict)
    for person in persons:
        for slug in person.former_slugs:
            detail = next(iter(person.affiliations), person.orcid)
            claims[addresses.person(slug)][person.slug] = Pointer(str(person.name), person.address, 0, detail)
    for group in groups:
        for slug in group.former_slugs:
            claims[addresses.group(slug)][group.slug] = Pointer(group.name, group.address, 0, group.grouping_name)
    for work in works:
        for slug in work.former_slugs:
            claims[addresses.work(slug)][work.slug] = pointer(work)
        for slug in work.former_people if config.site.author_pages == "all" else ():
            claims[addresses.person(slug)][work.slug] = pointer(work)
    for essay in (text for text in texts if isinstance(text, Essay)):
        # Pages once lay in one folder, whatever their files' folders.
        flat = addresses.own_page(slugify(PurePosixPath(essay.place.file).stem) or "page")
        claims[flat][essay.address] = Pointer(essay.title, essay.address, 0, essay.slug.rpartition("/")[0])
    files = {address.casefold() for address in taken}
    spelt = {address: address for address in claims}  # some file systems ignore case
    for holder in chain(_with_aliases(works, persons, texts), _in_settings(files, config, report)):
        for alias in holder.aliases:
            wanted = alias_addresses(alias, config.base_url)[: 2 if holder.is_work else 1]
            free = [address for address in wanted if not _clashes(address, files)]
            for address in free:
                claims[spelt.setdefault(address.casefold(), address)][holder.key] = holder.target
            if not free and holder.target.address not in wanted:
                fault = "is already part of the site" if wanted else "cannot be a page's address"
                message = f"the alias {alias[:80]!r} {fault}; give an old page's path, such as /papers/reeds/"
                report((problems.warning if holder.is_work else problems.doubt)("bad-alias", holder.place, message))
    for address, targets in former_lists:
        if address not in spelt:  # the owner's alias outranks it
            claims[address] = targets
    for address, targets in claims.items():
        if address not in files:
            kind = Redirect if len(targets) == 1 else Choice
            yield kind(address, tuple(targets.values()))


class _Holder(NamedTuple):
    """Something that has aliases."""

    key: str
    aliases: tuple[str, ...]
    target: Pointer
    place: Place | None
    is_work: bool = False


def _with_aliases(
    works: Sequence[Work], persons: Sequence[Person], texts: Sequence[Essay | NewsItem]
) -> Iterator[_Holder]:
    for work in works:
        if work.aliases:
            yield _Holder(work.slug, work.aliases, pointer(work), _corrected_at(work), is_work=True)
    for person in persons:
        if profile := person.profile:
            yield _Holder(person.slug, profile.aliases, Pointer(str(person.name), person.address), profile.place)
    for text in texts:
        title = text.title if isinstance(text, Essay) else text.headline or str(text.date)
        yield _Holder(text.address, text.aliases, Pointer(title, text.address), text.place)


def _in_settings(files: set[str], config: Config, report: Report) -> Iterator[_Holder]:
    for redirect in config.site.redirects:
        place, new = config.place_of("site", "redirects"), redirect.new.lstrip("/")
        if new in files:
            yield _Holder(new, (redirect.old,), Pointer(config.title, new), place)
        else:
            message = f"{redirect.new[:80]!r} is no page of the site; give an address such as people.html"
            report(problems.doubt("bad-alias", place, message))


def is_safe(path: str) -> bool:
    """Whether every system can hold a file at this path in the site."""
    names = path.split("/")
    return all(_SAFE_NAME.fullmatch(name) and name.isprintable() for name in names) and len(path.encode()) <= _LONGEST


def alias_addresses(alias: str, base_url: str) -> tuple[str, ...]:
    """The files that answer to an old address: none if it is unsafe, and two for a bare word, which may be a slug."""
    try:
        parts = urlsplit(alias.strip())
    except ValueError:
        return ()
    if parts.scheme not in ("", "http", "https") or parts.query:
        return ()
    path = unquote(parts.path)
    if path.startswith("/"):
        path = path.removeprefix(unquote(urlsplit(base_url).path)).removeprefix("/")
    address = path if path.lower().endswith(_PAGE_SUFFIXES) else path.removesuffix("/") + "/index.html"
    *folders, _ = names = address.split("/")
    if (
        not is_safe(address)
        or names[0].lower() in addresses.FOLDERS_WITHOUT_PAGES
        or any(folder.lower().endswith(_PAGE_SUFFIXES) for folder in folders)
    ):
        return ()
    return (address, addresses.work(alias)) if re.fullmatch("[a-z0-9-]+", alias) else (address,)


def _clashes(address: str, files: set[str]) -> bool:
    """Whether the site has this file, or a file where one of its folders would be."""
    names = address.casefold().split("/")
    return any("/".join(names[:length]) in files for length in range(1, len(names) + 1))


def pointer(work: Work) -> Pointer:
    facts = (*(str(credit.name) for credit in work.authors[:3]), work.venue, work.volume, work.pages, work.year)
    return Pointer(work.title.plain, work.address, 0, ", ".join(str(fact) for fact in facts if fact))


def _corrected_at(work: Work) -> Place | None:
    places = [source.place for source in sorted(work.sources, key=lambda source: source.format != "markdown")]
    return places[0] if places else None
