"""Which of a document's blocks are references, and where one ends and the next begins."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from bibsite.commands.importing.lists import headings
from bibsite.commands.importing.lists.blocks import Block, Line
from bibsite.commands.importing.references import DITTO, LABEL, Typed, bylines, cues, divide, pointers, unlabelled
from bibsite.commands.importing.references.vocabulary import PERIODICAL, STATUS, YEAR

_DATED = re.compile(rf"(?<![\d/.-]){YEAR}(?!\d)|\d[./]{YEAR}|\b{STATUS}|\bn\.d\.|\b10\.\d{{4,}}/|arXiv:", re.X)
_PROSE = re.compile(
    r"""\b(?: [Ww]e | [Oo]ur | [Mm]y | me | I[ ](?:am|have|was|[a-z]+ed) | [Pp]lease | [Yy]our?
    | [Tt]his | [Tt]hese | is | are | was
    | were | has | have | can | denotes? | indicates? | [Cc]lick | [Ss]ee | ^Equal[ ]contribution )\b""",
    re.X,
)
_FOOTER = re.compile(r"(?i)©|\bcopyright\b|all rights reserved|\b(?:last )?(?:updated|modified)\b|powered by")
_ABSTRACT = re.compile(r"(?is)(?:abstract|zusammenfassung|résumé|resumen) ?[:.\n].{100}")
_DOWNLOADS = re.compile(r"(?i)(?:full[ -](?:paper|text|article)|downloads?|links)(?: \(.*?\))?:")
_CONTACT = re.compile(r"\w(?:@|\[at\])\w[\w-]*\.\w|(?i:\b(?:phone|tel|fax)\.?:)")
_DOI = re.compile(r"\b10\.\d{4,}/")
_NUMBERS = re.compile(r"\d ?\(\d+\)|\bpp?\. ?\d|\d ?[-–] ?\d+\.?$|\b10\.\d{4,}/")
_MOST_LINES = 20  # that are looked back on, to see whether a reference is complete
_LONGEST = 30_000  # characters of a reference, with room for a collaboration's names


class Listing(NamedTuple):
    references: list[Typed]
    passed_over: list[str]  # paragraphs that seem to be none
    other_sections: Counter[str]  # how many paragraphs stand under each heading such as "Teaching"


def find(blocks: Sequence[Block]) -> Listing:
    entries = list(_joined([entry for block in blocks for entry in _entries(block) if not _ABSTRACT.match(entry.text)]))
    listing, outline = Listing([], [], Counter()), headings.Outline()
    marks = list(map(headings.heading, entries))
    is_cv = any(heading and heading.kind == headings.OTHER for heading in marks)
    follows_reference = False
    for entry, heading in zip(map(_without_abstract, entries), marks, strict=True):
        if _is_only_links(entry):
            if follows_reference:
                last = listing.references[-1]
                listing.references[-1] = structs.replace(last, beneath=last.beneath + _typed(entry, None, "").links)
            continue
        follows_reference = False
        if heading:
            outline.enter(heading)
            continue
        section, text = outline.section, entry.text
        kind = section.kind if section else ""
        if section and kind == headings.OTHER and not _is_unmistakable(text):
            listing.other_sections[section.text] += 1
        elif _is_reference(entry, in_list=bool(section or outline.year), is_cv=is_cv):
            listing.references.append(_typed(entry, outline.year, "" if kind == headings.OTHER else kind))
            follows_reference = True
        elif len(text.split()) > 2:
            listing.passed_over.append(text)
    return listing


def _typed(entry: Block, year: int | None, kind: str) -> Typed:
    return Typed(
        unlabelled(entry.text),
        tuple(span for line in entry.lines for span in line.italics),
        tuple(span for line in entry.lines for span in line.bold),
        tuple(link for line in entry.lines for link in line.links),
        year,
        kind,
    )


def _is_only_links(entry: Block) -> bool:
    """As in "Full text: PDF | arXiv", beneath a reference. A linked title is longer than a button."""
    labels = [label for line in entry.lines for label, _ in line.links]
    if labels and not entry.item and _DOWNLOADS.match(entry.text):
        return True
    if (
        entry.level
        or entry.item
        or not any(map(pointers.is_button, labels))
        or any(len(label.split()) > 3 for label in labels)
    ):
        return False
    if _DOI.search(entry.text) and len(labels) == 1:  # a bare DOI may stand for a work
        return False
    words, linked = (len(re.findall(r"[^\W\d]{2,}", text)) for text in (entry.text, " ".join(labels)))
    return words - linked < 3


def _is_unmistakable(text: str) -> bool:
    """As a reference must be under a heading such as "Grants", in case the next heading was missed."""
    has_source = _NUMBERS.search(text) or re.search(rf"\({YEAR}\w?\)\.", text) or PERIODICAL.search(text)
    return bool(has_source) and _is_signed(text, 7)


def _is_reference(entry: Block, in_list: bool, is_cv: bool) -> bool:
    """It is cheaper to delete a record than to miss a paper, so what is dated counts unless it reads as prose."""
    text = entry.text
    if len(text) > _LONGEST or len(text.split()) < 3 or entry.cites:
        return not entry.cites and bool(_DOI.search(text[:200]))
    if _is_signed(text, 6.5) or any(
        bylines.is_line_of_names(line.text) for line in entry.lines[1:3] if not line.wrapped
    ):
        return True
    if _CONTACT.search(text) or (is_cv and not in_list and not _is_signed(text, 4) and not _NUMBERS.search(text)):
        return False
    prose = len(_PROSE.findall(re.sub(r"[“\"].*?[”\"]", "", unlabelled(text))))
    if prose and not _is_signed(text, 4) and len(divide(Typed(text)).authors) > 1:  # the title comes first
        return True
    is_listed = entry.item or bool(LABEL.match(text))
    if _is_titled(entry) and not _FOOTER.search(text):
        return True
    if _DATED.search(text):
        if _is_signed(text, 4) or (_NUMBERS.search(text) and prose < 4):
            return prose < 6
        if _is_signed(text, 1) and cues.names_a_source(text) and prose < 3:
            return True
        return (
            prose < 1 + is_listed and not _FOOTER.search(text) and bool(is_listed or re.search(r"[,.(\n]", text[:-1]))
        )
    is_substantial = len(text.split()) > 4 and not prose
    has_source = _NUMBERS.search(text) or any(kind.search(text) for kind in cues.KINDS)
    has_button = any(pointers.is_button(label) for line in entry.lines for label, _ in line.links)
    return is_substantial and (_is_signed(text, 5) or bool(has_source) or (is_listed and (in_list or has_button)))


def _is_titled(entry: Block) -> bool:
    """Whether a line, which may read like prose, has a source or a year on the line beneath."""
    if len(entry.lines) < 2 or entry.lines[1].wrapped or len(entry.lines[0].text.split()) < 2:
        return False
    second = entry.lines[1].text
    return bool(cues.IN.match(second) or (_DATED.search(second) and not _PROSE.search(second) and len(second) < 200))


def _without_abstract(entry: Block) -> Block:
    """A page may print one beneath each work."""
    first, *others = entry.lines
    kept = (line for line in others if line.wrapped or len(line.text) < 300 or not _PROSE.search(line.text))
    return entry._replace(lines=(first, *kept))


def _is_signed(text: str, points: float) -> bool:
    """Whether it opens with people's names, and goes on."""
    text = unlabelled(text)
    named = (byline for byline in bylines.readings(text[:1000]) if not (byline.organisation or byline.loose))
    return any(byline.points >= points and len(text[byline.end :].split()) > 1 for byline in named)


def _entries(block: Block) -> Iterator[Block]:
    """A block's lines, cut where a new reference or a heading starts."""
    lines = block.lines
    if block.level or len(lines) == 1:
        yield block
        return
    numbered = sum(bool(LABEL.match(line.text)) and not line.indented for line in lines) > 1 and not block.item
    hanging = any(line.indented for line in lines) and not lines[0].indented
    is_whole = [bool(_DATED.search(line.text)) and len(line.text) > 40 and not line.text[0].islower() for line in lines]
    one_each = not block.item and sum(is_whole) >= max(3, 0.8 * len(lines))
    start = 0
    for at in range(1, len(lines)):
        line, current = lines[at], block._replace(lines=lines[max(start, at - _MOST_LINES) : at])
        if _is_heading(line, current) or (at - start == 1 and _heads(lines[start], line)):
            is_new = not block.item or (at == 1 and bool(re.fullmatch(YEAR, lines[0].text)))
        elif not line.wrapped and _is_whole(lines[start].text) and _is_whole(line.text):
            is_new = True
        elif numbered:
            is_new = _follows(line, lines[start]) and not (
                hanging and line.indented and not lines[start].indented and line.text[0].isalpha()
            )
        elif hanging:
            is_new = not line.indented
        else:
            is_new = (one_each and is_whole[at]) or _opens_next(current, block._replace(lines=lines[at : at + 4]))
        if is_new:
            yield block._replace(lines=lines[start:at])
            start = at
    yield block._replace(lines=lines[start:])


def _is_whole(line: str) -> bool:
    """Whether it has names and, after them, enough for a title. The line of a book's editors has that too."""
    byline = bylines.best(line[:1000])
    is_signed = byline and byline.points >= 3 and not (byline.organisation or byline.loose or byline.edited)
    return bool(byline and is_signed and len(line[byline.end :].split()) > 6 and not cues.is_source(line))


def _is_heading(line: Line, before: Block | None) -> bool:
    """The last line of a wrapped reference may be just "2020." or "Proceedings"."""
    is_free = before is None or bool(_DATED.search(before.text) or not _is_signed(before.text, 4))
    return (
        is_free and not line.indented and not line.text.endswith((".", ")")) and bool(headings.heading(Block((line,))))
    )


def _heads(line: Line, following: Line) -> bool:
    """A short title in bold looks like a heading, but has its names or its source beneath it."""
    goes_on = following.wrapped and line.text.endswith(":") and following.text.split()[0].islower()  # to a subtitle
    heading = headings.heading(Block((line,))) if _is_heading(line, None) and not goes_on else None
    if not heading or heading.about == "year" or (heading.about and len(line.text.split()) < 4):
        return bool(heading)
    return not (bylines.is_line_of_names(following.text) or _opens_with_source(Block((following,))))


def _follows(line: Line, first: Line) -> bool:
    """Whether the line has the next label. A wrapped line may also start with a number."""
    label, previous = LABEL.match(line.text), LABEL.match(first.text)
    if not label or not previous:
        return bool(label)
    numbers = [re.search(r"\d+", match[0]) for match in (label, previous)]
    if numbers[0] and numbers[1] and abs(int(numbers[0][0]) - int(numbers[1][0])) <= 1:
        return True
    is_alike = re.sub(r"\w+", "", label[0]).strip() == re.sub(r"\w+", "", previous[0]).strip()
    return is_alike and (not label[0].strip()[0].isdigit() or _is_signed(line.text, 4))


def _opens_next(current: Block, following: Block) -> bool:
    """Whether one reference is complete, and names open the next."""
    text, last = following.text, current.lines[-1].text
    if not _DATED.search(current.text) or re.search(r"(?:[,:&]|\b(?:[Ii]n|and|by))$|\b[A-Z]\.$", last):
        return False
    if DITTO.match(text):
        return True
    if current.item and not _is_signed(current.text, 4):
        return False  # a year and a title, above their names
    if len(current.lines) == 1 and bylines.is_line_of_names(following.lines[0].text) and not _is_signed(last, 4):
        return False  # a title with a year in it
    byline = bylines.best(text)
    if not byline or byline.points < 5 or byline.loose or cues.is_source(text):
        return False
    is_editors = byline.edited and not re.match(rf"\W*{YEAR}", text[byline.end :])
    return not is_editors and bool(_DATED.search(text)) and not re.search(rf"^\D*{YEAR}\w?\W*$", current.text)


def _joined(entries: list[Block]) -> Iterator[Block]:
    """A title, its names and its source may each be a paragraph. They are known by the one that holds only names."""
    at = 0
    while at < len(entries):
        group = entries[at : at + 3]
        is_names = [len(entry.lines) <= 3 and bylines.is_only_names(unlabelled(entry.text)) for entry in group]
        size = 1
        if (len(group) > 1 and is_names[1] and _may_be_title(group[0]) and not is_names[0]) or (
            len(group) > 1 and is_names[0] and re.search(",| and ", group[0].text) and _may_be_title(group[1])
        ):
            size = 3 if len(group) > 2 and _may_be_source(group[2]) else 2
        elif group[0].level and _may_be_title(group[0]) and len(group) > 1 and _opens_with_source(group[1]):
            size = 2
        if size == 1:
            yield group[0]
        else:
            if group[0].level and not is_names[0]:
                group[0] = Block(tuple(line._replace(bold=(line.text,)) for line in group[0].lines))
            lines = (
                line._replace(wrapped=line.wrapped and n > 0)
                for entry in group[:size]
                for n, line in enumerate(entry.lines)
            )
            yield Block(tuple(lines), item=True)
        at += size


def _may_be_title(entry: Block) -> bool:
    heading = headings.heading(entry._replace(level=0))
    return (
        not (heading and heading.about)
        and 1 - bool(entry.level) < len(entry.text.split()) < 40
        and not _is_signed(entry.text, 5)
        and not _NUMBERS.search(entry.text)
    )


def _opens_with_source(entry: Block) -> bool:
    """So that its title must be the heading above."""
    text = entry.text
    if entry.level or entry.item or text[0].isdigit() or headings.heading(entry) or _is_signed(text, 6.5):
        return False
    return bool(re.match(r"[Ii]n: ", text) or cues.is_source(text) or _is_numbered_journal(text))


def _is_numbered_journal(text: str) -> bool:
    return bool(cues.NUMBERED.match(text) and PERIODICAL.search(text[:60])) and not _is_signed(text, 3)


def _may_be_source(entry: Block) -> bool:
    is_short = not entry.level and len(entry.text) < 400 and not re.fullmatch(YEAR, entry.text)
    return (
        is_short and bool(_DATED.search(entry.text) or cues.is_source(entry.text)) and not _is_signed(entry.text, 6.5)
    )
