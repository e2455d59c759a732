"""Formatted references: five built-in styles that are quick enough for every page, and any CSL style."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from bibsite import languages
from bibsite.cite import facts
from bibsite.cite.styles import apa, chicago, ieee, isolates, mla, parts, vancouver
from bibsite.cite.styles.people import NOBODY, Members
from bibsite.model import Work
from bibsite.problems import Refusal
from bibsite.text import BOLD, MATH, Text, write


class BuiltIn(NamedTuple):
    label: str
    reference: Callable[[Work, Members], str]
    numbered: bool = False


# By the name that settings and options use. `site.cite` accepts those that `config.site.Citation` names.
BUILT_IN = {
    "apa": BuiltIn("APA", apa.reference),
    "ieee": BuiltIn("IEEE", ieee.reference, numbered=True),
    "chicago": BuiltIn("Chicago", chicago.reference),
    "mla": BuiltIn("MLA", mla.reference),
    "vancouver": BuiltIn("Vancouver", vancouver.reference, numbered=True),
}
LABELS = {name: style.label for name, style in BUILT_IN.items()}


class Style(Struct, frozen=True):
    """A built-in style's name, or a `.csl` file's path and text."""

    name: str
    source: str = ""

    @property
    def numbered(self) -> bool:
        """Whether its lists number their entries."""
        return 'citation-format="numeric"' in self.source if self.source else BUILT_IN[self.name].numbered


def load(setting: str) -> Style:
    """The style that a setting or option names. One that cannot be used is refused."""
    if setting.lower() in LABELS:
        return Style(setting.lower())
    if not setting.lower().endswith(".csl"):
        choices = ", ".join(LABELS)
        raise Refusal(f"bibsite: error: there is no style {setting!r}; choose from {choices}, or name a .csl file")
    from bibsite.cite.styles import processor

    return Style(setting, processor.read(setting))


def reference(work: Work, style: Style | str, members: Members = NOBODY) -> Text:
    """The work's entry in a bibliography, without a number. `style` may be a key of `LABELS`.

    `members` holds the slugs of people to set in bold. Those whom "et al." hides are named at the end.
    """
    marked = _marked(work, style, members)
    plain = re.sub(parts.MARK, "", marked.replace(MATH.open, "$").replace(MATH.close, "$"))
    return Text(plain, marked if marked != plain else "")


def html(work: Work, style: Style | str, members: Members = NOBODY) -> str:
    """The reference for a page."""
    return _html(_marked(work, style, members), work, style, members, write.html)


def copyable(works: Sequence[Work], style: Style | str) -> list[str]:
    """Each work's `html`, which also says what its formulas are in plain text."""
    written = [_marked(work, style, NOBODY) for work in works]
    return [_html(marked, work, style, NOBODY, write.copyable) for marked, work in zip(written, works, strict=True)]


def _html(marked: str, work: Work, style: Style | str, members: Members, as_html: Callable[[Text], str]) -> str:
    if languages.has_right_to_left(marked):
        return isolates.as_tags(as_html(reference(isolates.isolated(work), style, members)))
    return as_html(Text(marked=marked))  # its plain form would not be used


def _marked(work: Work, style: Style | str, members: Members) -> str:
    if work.as_typed:
        return work.as_typed
    if work.genre or work.event_date or not work.container_title or work.type in ("document", "thesis"):
        work = _as_cited(work)
    if isinstance(style, Style) and style.source:
        from bibsite.cite.styles import processor

        marked = processor.reference(work, style.name, style.source, members)
    else:
        marked = BUILT_IN[style if isinstance(style, str) else style.name].reference(work, members)
    return marked + _hidden_members(work, marked, members) if members else marked


def _as_cited(work: Work) -> Work:
    """What every style makes of a record with gaps, or with labels that belong in no reference."""
    if work.type == "paper-conference" and "-" in work.pages and not work.container_title:
        work = structs.replace(work, container_title=work.event_title)  # with pages, it is in proceedings
    if (held := work.event_date) and parts.is_presented(work) and (held.month or not work.issued):
        work = structs.replace(work, issued=held)
    if work.genre and not facts.cited_genre(work):
        work = structs.replace(work, genre="")
    if work.type == "thesis" and work.container_title and work.publisher:  # then the container is only a database
        return structs.replace(work, container_title="")
    if server := facts.server(work):
        return structs.replace(work, container_title=server, publisher="")
    if work.type == "document" and work.container_title and work.volume and work.issue:
        return structs.replace(work, type="article-journal")
    if work.type == "paper-conference" and work.series and not work.venue:
        return structs.replace(work, container_title=work.series, series="")
    return work


def _hidden_members(work: Work, marked: str, members: Members) -> str:
    names = [credit.name for credit in work.authors if credit.person in members]
    shown = [piece.partition(BOLD.close)[0] for piece in marked.split(BOLD.open)[1:]]
    hidden = []
    for name in names:
        if span := next((span for span in shown if name.family.casefold() in span.casefold()), ""):
            shown.remove(span)
        else:
            hidden.append(BOLD.around(str(name)))
    return f" [With {', '.join(hidden)}]" if hidden else ""
