"""A list of references that somebody typed, in a text, Markdown, HTML or Word file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from bibsite import limits, readers
from bibsite.commands.importing import front_matter
from bibsite.commands.importing.lists import finding, managers, pages, word
from bibsite.commands.importing.plan import Count, File, Job, LeftOut, Plan, problem_in
from bibsite.commands.importing.references import DITTO, NO_AUTHORS, ONLY_COAUTHORS, Parts, Typed, divide
from bibsite.commands.importing.registries import Registries
from bibsite.model import Record
from bibsite.problems import Problem, Unreadable
from bibsite.readers import encodings
from bibsite.text.fold import digest, slugify, words

FOLDER = "imported"
_MARKDOWN, _HTML = (".md", ".markdown", ".qmd", ".rmd"), (".html", ".htm", ".xhtml")
_TO_SAVE_AGAIN = (".doc", ".rtf", ".odt", ".pages")
_NONE_FOUND = "no reference was found here; put each in a paragraph, or copy the list from a browser into a text file"
_NAMED = 10  # undated paragraphs that were passed over


class _Reference(NamedTuple):
    typed: Typed
    parts: Parts


def recognises(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in ("", ".txt", ".text", ".docx", *_MARKDOWN, *_HTML, *_TO_SAVE_AGAIN)


def plan(paths: Sequence[Path], job: Job) -> Plan:
    references: dict[str, _Reference] = {}
    exact: list[managers.Kept] = []
    left_out: list[LeftOut] = []
    problems: list[Problem] = []
    for path in paths:
        folder = f"{FOLDER}/{slugify(path.stem) or 'list'}"
        try:
            document = _read(path, job)
        except Unreadable as fault:
            problems.append(problem_in(path, str(fault)))
            continue
        kept = managers.records(document.codes, folder)
        listing = finding.find(document.blocks)
        exact += kept
        left_out += _passed_over(path, listing)
        if not (kept or listing.references):
            problems.append(problem_in(path, _NONE_FOUND))
        for reference in _without_exact(_divided(listing.references, job), [item.record for item in kept]):
            name = f"{folder}/{slugify(reference.typed.text, 50) or 'work'}-{_tag(reference.typed)}.md"
            if references.setdefault(name, reference) is not reference:
                left_out.append(LeftOut(_quoted(reference.typed.text), "it stands twice, and came once"))

    files = [item.file for item in exact]
    looked_up, doubts = 0, []
    with closing(Registries(job, problems.append)) as registries:
        for done, (name, (typed, parts)) in enumerate(references.items()):
            job.progress("Importing", done, len(references))
            content = _markdown(typed, parts, "")
            registered = registries.of_reference(typed.text, _record(content)) if job.look_up else None
            if registered:
                content = _markdown(typed, parts, registered.record.doi)
                files.append(registered.file)
                looked_up += 1
            saved = job.config.path(job.config.records) / name  # the owner may have corrected it since
            files.append(File(name, saved if saved.is_file() else content))
            if registered and parts.unsure and not parts.identifiers and _lacks_doi(saved):
                link = front_matter.write({"doi": registered.record.doi, "same_as": [f"typed-{_tag(typed)}"]})
                files.append(File(name.removesuffix(".md") + "-found.md", link))
            if parts.unsure and not registered and not saved.is_file():
                doubts.append(parts.unsure)
    came = (
        Count(len(references), "typed reference"),
        Count(len(exact), "record from Word's fields", "records from Word's fields"),
        Count(looked_up, "record from a registry", "records from registries"),
    )
    remarks = tuple(_remarks(doubts))
    return Plan(files=tuple(files), came=came, left_out=tuple(left_out), remarks=remarks, problems=tuple(problems))


def _lacks_doi(saved: Path) -> bool:
    """As a record from an import without `--look-up` does. If it is wrongly divided, its title will not join it."""
    record = _record(saved.read_bytes()) if saved.is_file() else None
    return bool(record and not record.doi)


def _remarks(doubts: Sequence[str]) -> Iterator[str]:
    if doubts:
        yield f"Not sure how to divide {len(doubts):,} of the references, so lists show them as typed."
        yield "Confirm or correct them on the review page of `bibsite serve`."
    if (unsigned := sum(doubt in (NO_AUTHORS, ONLY_COAUTHORS) for doubt in doubts)) > 2:
        again = 'delete its new records and import it with `--author "NAME"`'
        yield f"{unsigned:,} name nobody, or only co-authors. If the list is one person's, {again}."


def _read(path: Path, job: Job) -> word.Document:
    suffix = path.suffix.lower()
    if suffix in _TO_SAVE_AGAIN:
        raise Unreadable(f"bibsite does not read {suffix} files; save it as .docx")
    if path.stat().st_size > limits.FILE_BYTES:
        raise Unreadable("this file is over the limit of 256 MB; split it")
    data = path.read_bytes()
    if suffix == ".docx":
        return word.read(data)
    text = encodings.decode(data)
    if "\0" in text:
        raise Unreadable("this is no text; save the list as text, Markdown, HTML or .docx")
    if suffix in _MARKDOWN:
        return word.Document(pages.from_markdown(text), [])
    if suffix in _HTML or re.match(r"(?i)\s*<(?:!doctype html|html)", text):
        return word.Document(pages.from_html(text), [])
    if any(isinstance(item, Record) for item in readers.read_bytes(path.name, data)):
        raise Unreadable(f"this is an export, which needs no guessing; copy it into {job.config.records}/ as it is")
    return word.Document(pages.from_text(text), [])


def _divided(references: Sequence[Typed], job: Job) -> Iterator[_Reference]:
    """Where most of a section names nobody, the others are divided again with that in mind."""
    divided: list[_Reference] = []
    for done, typed in enumerate(references):
        job.progress("Dividing references", done, len(references))
        typed = structs.replace(typed, owner=job.author)
        divided.append(_Reference(typed, divide(typed, divided[-1].parts if divided else None)))
    for _, group in groupby(divided, key=lambda reference: reference.typed.kind):
        section = list(group)
        is_unsigned = sum(parts.unsigned for _, parts in section) > max(2, 0.6 * len(section))
        for typed, parts in section:
            again = is_unsigned and not parts.unsigned and not DITTO.match(typed.text)
            yield _Reference(typed, divide(structs.replace(typed, among_unsigned=True)) if again else parts)


def _without_exact(references: Iterable[_Reference], exact: Sequence[Record]) -> Iterator[_Reference]:
    """Without those for which a field holds the record."""
    years_by_title = defaultdict(list)
    for record in exact:
        years_by_title[tuple(words(record.title.plain))].append(str(record.year or ""))
    lengths = set(map(len, years_by_title))
    for typed, parts in references:
        stretches = _possible_titles(typed, parts, lengths) if exact else ()
        if not any(year in typed.text for title in stretches for year in years_by_title.get(title, ())):
            yield _Reference(typed, parts)


def _possible_titles(typed: Typed, parts: Parts, lengths: set[int]) -> Iterator[tuple[str, ...]]:
    """Each run of so many words, save the short ones: a short title may also stand inside another work's."""
    written, least = tuple(words(typed.text)), 0.8 * len(words(parts.title))
    for length in lengths:
        if length >= least:
            yield from (written[at : at + length] for at in range(len(written) - length + 1))


def _tag(typed: Typed) -> str:
    """From the text alone, so that a later import finds the file again, however it divides the reference."""
    return digest(f"{typed.text} {typed.year if str(typed.year) not in typed.text else None}", 8)


def _markdown(typed: Typed, parts: Parts, doi: str) -> bytes:
    source = parts.source
    return front_matter.write(
        {
            "typed": " ".join(typed.text.split()),
            "unsure": parts.unsure,
            "title": _with_italics(parts.title, typed),
            "authors": [{"organisation": parts.organisation}] if parts.organisation else parts.authors,
            "date": parts.date,
            "status": parts.status,
            **{key: getattr(source, key) for key in source.__struct_fields__},
            **({"doi": doi} if doi else {}),
            **dict(parts.identifiers),
            **dict(parts.links),
            "id": f"typed-{_tag(typed)}",
        }
    )


def _with_italics(title: str, typed: Typed) -> str:
    """Those of a species or of another work's name inside the title."""
    inner = {span for italic in typed.italics if 2 < len(span := italic.strip(" .,;:")) < 0.7 * len(title)}
    if not inner or any(title in italic for italic in typed.italics):
        return title
    spans = "|".join(map(re.escape, sorted(inner, key=lambda span: (-len(span), span))))
    return re.sub(rf"(?<!\w)(?:{spans})(?!\w)", r"<i>\g<0></i>", title)


def _record(content: bytes) -> Record | None:
    return next((item for item in readers.read_bytes("typed.md", content) if isinstance(item, Record)), None)


def _passed_over(path: Path, listing: finding.Listing) -> Iterator[LeftOut]:
    for heading, number in listing.other_sections.items():
        yield LeftOut(f"{_paragraphs(number)} under {_quoted(heading)}", "that section seems to list no works")
    undated = [text for text in listing.passed_over if not re.search(r"\d{4}", text)]
    unnamed = set(undated[_NAMED:])
    yield from (
        LeftOut(_quoted(text), "it seems to be no reference") for text in listing.passed_over if text not in unnamed
    )
    if unnamed:
        yield LeftOut(f"{_paragraphs(len(unnamed))} more of {path}", "they have no year, and seem to be no references")
    local = [
        target for typed in listing.references for _, target in typed.links if re.fullmatch(r"(?i)[^:]*\.pdf", target)
    ]
    if local:
        yield LeftOut(f"the links to PDFs on the old site ({len(local):,})", "import their folder to attach them")


def _paragraphs(number: int) -> str:
    return f"{number:,} paragraph{'' if number == 1 else 's'}"


def _quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 80 else f'"{text[:80]}…"'
