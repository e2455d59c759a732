"""Which work a PDF is. A wrong one would be published under another's name, so a doubtful PDF fits none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from bibsite import merge
from bibsite.commands.importing.pdfs.first_page import FirstPage, key
from bibsite.commands.importing.plan import File
from bibsite.commands.importing.registries import Registries
from bibsite.identifiers import Identifier
from bibsite.model import Work

_LABELS = {"doi": "DOI", "arxiv": "arXiv number"}
_TELLING = 25  # letters of a title that needs no author beside it
_MOST_ASKED = 3  # identifiers of one PDF


class Match(NamedTuple):
    work: Work
    evidence: str


class Shelf:
    def __init__(self, works: Iterable[Work]) -> None:
        self._by_identifier: dict[str, list[Work]] = defaultdict(list)
        self._by_title: dict[str, list[Work]] = defaultdict(list)
        self._by_preprint: dict[str, list[Work]] = defaultdict(list)
        for work in works:
            self._add(work)

    def match(self, page: FirstPage) -> Match | str:
        """Or else why there is none."""
        titled = next(filter(None, (self._titled(title, page) for title in page.titles)), [])
        for identifier in (*page.declared, *page.printed, *page.cited):
            holders = self._holders(identifier)
            if len(holders) > 1 or identifier in page.cited:  # abstracts share their supplement's DOI
                holders = [work for work in holders if work in titled]
            elif identifier not in page.declared and (titled or page.declared or len(page.printed) > 1):
                holders = [work for work in holders if work in titled or (not titled and _opens_with(page, work))]
            if len(holders) == 1:
                return Match(holders[0], _LABELS[identifier.scheme])
        own = page.declared or page.printed
        if len(titled) > 1:
            is_preprint = any(identifier.scheme == "arxiv" for identifier in own)
            titled = [
                work for work in titled if work.type != "speech" and (work.type == "article") == is_preprint
            ] or titled
        if len(titled) == 1:
            return Match(titled[0], "title")
        if titled:
            return f"{len(titled)} works have its title; attach it by hand, with `pdf:` in a Markdown record"
        if own:
            return f"no work has its title or its {_LABELS[own[0].scheme]}, {own[0].value}; `--look-up` can make it one"
        return "it fits no work" if page.text else "its first page has no text, as in a scan, so it fits no work"

    def fetch(self, page: FirstPage, registries: Registries) -> tuple[Match, File] | None:
        """A new work from a registry. An identifier that is only printed must lead to the title on the page."""
        for identifier in (*page.declared, *page.printed)[:_MOST_ASKED]:
            registered = None if self._holders(identifier) else registries.of_identifier(identifier)
            for work in merge.into_works([registered.record], lambda problem: None) if registered else ():
                is_alone = len(page.printed) == 1 and not page.cited and not page.declared
                if registered and (
                    identifier in page.declared or _opens_with(page, work) or (is_alone and len(page.text) < 200)
                ):
                    self._add(work)
                    return Match(work, _LABELS[identifier.scheme]), registered.file
        return None

    def _add(self, work: Work) -> None:
        for identifier in work.identifiers:
            self._by_identifier[identifier.key].append(work)
        if work.arxiv:
            self._by_preprint[work.arxiv].append(work)
        if title := key(work.title.plain):
            self._by_title[title].append(work)

    def _holders(self, identifier: Identifier) -> Sequence[Work]:
        """A paper takes its preprint's PDF when the preprint is no work of its own."""
        return self._by_identifier.get(identifier.key) or self._by_preprint.get(identifier.value, [])

    def _titled(self, title: str, page: FirstPage) -> list[Work]:
        """A short title such as "Editorial" also needs an author on the page, and so does one that works share."""
        works = self._by_title.get(title, [])
        rest = page.text.replace(title, "")
        signed = [work for work in works if any(key(credit.name.family) in rest for credit in work.authors)]
        return signed or (works if len(title) >= _TELLING else [])


def _opens_with(page: FirstPage, work: Work) -> bool:
    title = key(work.title.plain)
    return any(fuzz.ratio(title, candidate) >= 85 for candidate in page.titles)
