"""Follow what the owner's texts mention: citations, DOIs, Markdown files and old addresses."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from html import escape, unescape
from urllib.parse import unquote

from msgspec.structs import replace

from bibsite import addresses, identifiers, owner
from bibsite.model import Bibliography, Essay, Group, NewsItem, Person, Prose, Work
from bibsite.problems import Place, Report, doubt
from bibsite.text.fold import file_key, slugify

Target = Work | Person | Group | Essay | NewsItem

_TAG = re.compile(r"""(</?[a-z][\w-]*(?:"[^"]*"|[^">])*>)""")
_VERBATIM = re.compile(r"<(/?)(?:a|code|pre|kbd|samp|math)[ >]")
_HREF = re.compile(r'(?<= )href="([^"]*)"')
_MENTION = re.compile(
    r"""\[ (?P<citations> [^\[\]@]*+ @ [^\[\]]*+ ) \]        # [see @voss2020, p. 3; @brandt2021]
      | (?<![\w/=.]) (?: https?://(?:dx\.)?doi\.org/ | doi:\ ? )?
        (?P<doi> 10\.\d{4,9}/\S+ )                           # doi:10.5555/reeds
    """,
    re.X | re.I,
)
_CITATION = re.compile(
    r"""(?P<before> (?:[^@]*\s)? ) (?P<year_only> -? )       # "see ", "-"
        @ \{? (?P<key> [^\s,{}]+? ) \}?
        (?P<after> [.:]? (?:[\s,].*)? )                      # ", p. 3"
    """,
    re.X | re.S,
)
_ID_PREFIX = "text-"  # of every anchor in the owner's texts


def followed(bibliography: Bibliography, introduced: Mapping[str, Group], report: Report) -> Bibliography:
    """`introduced` has the group of each file that introduces one."""
    site = _Site(bibliography, introduced)

    def follow(prose: Prose, own_work: str = "") -> Prose:
        return _Text(prose, prose.place, own_work, site, report).followed() if prose.place else prose

    def of_person(person: Person) -> Person:
        if not person.profile:
            return person
        return replace(person, profile=replace(person.profile, biography=follow(person.profile.biography)))

    return replace(
        bibliography,
        works=tuple(replace(w, body=follow(w.body, w.slug)) if w.body.place else w for w in bibliography.works),
        persons=tuple(map(of_person, bibliography.persons)),
        groups=tuple(replace(group, introduction=follow(group.introduction)) for group in bibliography.groups),
        essays=tuple(replace(essay, body=follow(essay.body)) for essay in bibliography.essays),
        news=tuple(replace(item, body=follow(item.body)) for item in bibliography.news),
    )


class _Site:
    """What can be mentioned. Each index is made on first use."""

    def __init__(self, bibliography: Bibliography, introduced: Mapping[str, Group]) -> None:
        self._bibliography = bibliography
        self._introduced = introduced
        self._find = owner.finder(bibliography.works)

    def works(self, written: str) -> list[Work]:
        """A key that several works have is the one's that kept it."""
        works = [self._bibliography.works[position] for position in self._find(written)]
        return [work for work in works if written in (work.key, *work.other_keys)] or works

    def of_file(self, path: str, beside: str) -> Target | None:
        """Looked for as an attachment is, and then among the pages by its name alone."""
        for folder in (posixpath.dirname(beside), ""):
            if target := self._by_file.get(file_key(posixpath.normpath(posixpath.join(folder, path)).lstrip("/"))):
                return target
        name = _name(path)
        essays = [essay for essay in self._bibliography.essays if _name(essay.place.file) == name]
        return essays[0] if essays and (len(essays) == 1 or essays[0].slug == name) else None

    def of_alias(self, path: str) -> Target | None:
        return self._by_alias.get(_bare(path))

    @cached_property
    def _by_file(self) -> dict[str, Target]:
        return {file_key(file): target for file, target in self._files()}

    def _files(self) -> Iterator[tuple[str, Target]]:
        bibliography = self._bibliography
        yield from ((source.place.file, work) for work in bibliography.works for source in work.sources)
        yield from ((person.profile.place.file, person) for person in bibliography.persons if person.profile)
        yield from ((essay.place.file, essay) for essay in bibliography.essays)
        yield from ((item.place.file, item) for item in bibliography.news)
        yield from self._introduced.items()

    @cached_property
    def _by_alias(self) -> dict[str, Target]:
        bibliography = self._bibliography
        holders: tuple[Work | Essay | NewsItem, ...] = (*bibliography.works, *bibliography.essays, *bibliography.news)
        index: dict[str, Target] = {_bare(alias): holder for holder in holders for alias in holder.aliases}
        return index | {_bare(alias): p for p in bibliography.persons if p.profile for alias in p.profile.aliases}


class _Text:
    """One text, and the works that it has cited so far."""

    def __init__(self, prose: Prose, place: Place, own_work: str, site: _Site, report: Report) -> None:
        self._prose = prose
        self._place = place
        self._own_work = own_work
        self._site = site
        self._report = report
        self._cited: dict[str, None] = {}

    def followed(self) -> Prose:
        pieces = _TAG.split(self._prose.html)  # text and tags by turns
        verbatim = 0  # the links, code and formulas that are open
        for position, piece in enumerate(pieces):
            if position % 2 == 0:
                if not verbatim and _MENTION.search(piece):
                    pieces[position] = "".join(self._words(unescape(piece)))
            elif tag := _VERBATIM.match(piece):
                verbatim += -1 if tag[1] else 1
                pieces[position] = _HREF.sub(self._href, piece)
        return replace(self._prose, html="".join(pieces), cited=tuple(self._cited))

    def _href(self, attribute: re.Match[str]) -> str:
        written = unescape(attribute[1])
        path, _, fragment = map(unquote, written.partition("#"))
        if written.startswith(Prose.ROOT):
            return attribute[0]
        if identifiers.web_address(written):
            named = identifiers.from_url(written)
            self._cited |= {work.slug: None for work in self._site.works(written)} if named else {}
            return attribute[0]
        if not path:
            self._check_anchor(fragment, self._prose)
            return attribute[0]
        is_file = path.lower().endswith(Prose.SUFFIXES)
        target = self._site.of_file(path, self._place.file) if is_file else self._site.of_alias(path)
        if not target:
            if not is_file:
                return attribute[0]  # only the plan knows all the site's addresses
            self._doubt(f"the link to {path[:80]!r} leads to no page, work, person or group; correct it")
            return ""
        if isinstance(target, Work):
            self._cited[target.slug] = None
        if fragment and isinstance(target, Essay | NewsItem):
            fragment = _ID_PREFIX + fragment.removeprefix(_ID_PREFIX)
            self._check_anchor(fragment, target.body)
        return f'href="{Prose.ROOT}{target.address}{"#" + escape(fragment) if fragment else ""}"'

    def _check_anchor(self, fragment: str, target: Prose) -> None:
        if fragment not in ("", "top", "main", "cite") and f' id="{escape(fragment)}"' not in target.html:
            self._doubt(f"the link to '#{fragment.removeprefix(_ID_PREFIX)[:80]}' leads to no heading; correct it")

    def _words(self, text: str) -> Iterator[str]:
        done = 0
        for mention in _MENTION.finditer(text):
            yield escape(text[done : mention.start()], quote=False)
            html = self._doi(mention) if mention["doi"] else self._citations(mention["citations"])
            yield html or escape(mention[0], quote=False)
            done = mention.end()
        yield escape(text[done:], quote=False)

    def _doi(self, mention: re.Match[str]) -> str:
        """A DOI may end in a bracket or a full stop, and so may the sentence around it."""
        doi = mention["doi"]
        shortest = max(len(doi.rstrip(".,;:!?)]'\"’”")), len(doi) - 5)
        for length in range(shortest, len(doi) + 1):
            for work in self._site.works(doi[:length]):
                end = len(mention[0]) - len(doi) + length
                if work.slug != self._own_work:
                    return self._link(work, mention[0][:end]) + escape(mention[0][end:], quote=False)
        return ""

    def _citations(self, written: str) -> str:
        """Empty when the brackets hold something else, or no key that is known."""
        parts = written.split(";")
        citations = [citation for part in parts if (citation := _CITATION.fullmatch(part.strip()))]
        if len(citations) < len(parts):
            return ""
        links = list(map(self._citation, citations))
        shown = (link or escape(citation[0]) for link, citation in zip(links, citations, strict=True))
        return f"({'; '.join(shown)})" if any(links) else ""

    def _citation(self, citation: re.Match[str]) -> str:
        works = self._site.works(citation["key"])
        if len(works) != 1:
            fault = "several works have" if works else "no listed work has"
            self._doubt(f"this cites @{citation['key'][:80]}, but {fault} that key or identifier; correct it")
            return ""
        (work,) = works
        when = str(work.year or work.status)
        label = when if citation["year_only"] and when else f"{_byline(work)} {when}".strip()
        return escape(citation["before"]) + self._link(work, label) + escape(citation["after"])

    def _link(self, work: Work, label: str) -> str:
        self._cited[work.slug] = None
        return f'<a href="{Prose.ROOT}{work.address}" title="{escape(work.title.plain)}">{escape(label)}</a>'

    def _doubt(self, message: str) -> None:
        self._report(doubt("broken-link", self._place, message))


def _byline(work: Work) -> str:
    surnames = [credit.name.surname for credit in (work.authors or work.editors)[:3]]
    if not surnames:
        return work.title.plain or work.key
    return f"{surnames[0]} et al." if len(surnames) > 2 or work.more_authors else " & ".join(surnames)


def _name(path: str) -> str:
    return slugify(posixpath.splitext(posixpath.basename(path))[0])


def _bare(path: str) -> str:
    """One spelling for /teaching, /teaching/, /teaching.html and /teaching/index.html."""
    return unquote(path).removesuffix(addresses.FRONT).removesuffix(".html").strip("/")
