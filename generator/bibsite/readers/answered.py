"""The answers file. An answer about works also becomes a record with a ruling, as a Markdown file does."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, get_args

from msgspec import structs

from bibsite import answers, identifiers, problems
from bibsite.answers import About, Answer, Entry, Verdict
from bibsite.model import Record, Ruling
from bibsite.problems import Place, Problem, Unreadable
from bibsite.readers import tidy
from bibsite.readers.base import attempt
from bibsite.readers.formats.markdown.record import record
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.scanners import front
from bibsite.scanners.tree import Node

_TOP = Place(answers.FILE)
_KEYS = (*get_args(About), "answer", "set", "with", "orcid", "doubt", "field")


def text_of(folder: Path) -> str:
    """The file's text, which is empty if there is none. Raises `Unreadable` unless this bibsite may use it."""
    try:
        text = (folder / answers.FILE).read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeError) as fault:
        raise Unreadable(f"this file cannot be read ({fault}); save it as UTF-8 text") from fault
    try:
        head = front.load_yaml(answers.split(text)[0], _TOP).fields
    except front.Fault as fault:
        raise Unreadable(fault.problem.message) from fault
    if head["version"].text not in ("", str(answers.VERSION)):
        raise Unreadable(f"these answers are of version {head['version'].text[:20]}; upgrade bibsite to read them")
    if any(value for key, value in head.members() if key != "version"):
        raise Unreadable("only `version` and `answers` belong at the top; start each answer on a line with `- `")
    return text


def read(folder: Path, keep: Callable[[Record | Problem], None]) -> list[Answer]:
    """The answers. Their records and problems go to `keep`."""
    text = attempt(_TOP, text_of, folder)
    if isinstance(text, Problem):
        keep(text)
        return []
    if mark := answers.CONFLICT_MARK.search(text):
        place = Place(answers.FILE, text.count("\n", 0, mark.start()) + 1)
        keep(problems.warning("yaml", place, "git left a conflict here, and both sides are used; delete its marks"))
    given = []
    for item in (item for entry in answers.split(text)[1] for item in of_entry(entry)):
        if isinstance(item, Answer):
            given.append(item)
        else:
            keep(item)
    return given


def of_entry(entry: Entry) -> list[Answer | Record | Problem]:
    """A damaged entry costs only itself."""
    place = Place(answers.FILE, entry.line)
    try:
        mapping = front.load_yaml(" " + entry.text[1:], place)
        answer = _answer(mapping.fields, place, entry.text)
        return [answer, *mapping.warnings, *_rulings(answer, mapping.fields["set"], place)]
    except front.Fault as fault:
        return [fault.problem]
    except Unreadable as fault:
        return [problems.error("unreadable", place, str(fault))]


def _answer(fields: Node, place: Place, written: str) -> Answer:
    if unknown := [key for key, _ in fields.members() if key not in _KEYS]:
        raise Unreadable(f"`{unknown[0][:40]}` is no key of an answer; use one of {', '.join(_KEYS)}")
    subjects = [about for about in get_args(About) if fields[about].texts]
    if len(subjects) != 1:
        raise Unreadable(f"say what this answer is about, with one of {', '.join(get_args(About))}")
    verdict: Any = fields["answer"].text
    if verdict not in get_args(Verdict):
        raise Unreadable(f"`answer` must be one of {', '.join(get_args(Verdict))}")
    about, names, works = subjects[0], fields[subjects[0]].texts, fields["with"].texts
    if verdict in ("same", "different") and (about == "files" or (len(names) < 2 and not works)):
        raise Unreadable(f"`{verdict}` takes two or more works, people or labels; list them in brackets")
    if verdict == "correct" and not (about == "works" and len(names) == 1 and fields["set"].is_mapping):
        raise Unreadable('`correct` takes one work and its fields, as in `set: {date: "2020"}`')
    if verdict != "correct" and fields["set"]:
        raise Unreadable("`set` goes with `answer: correct`; give it a line of its own")
    if verdict == "leave" and not fields["doubt"].text:
        raise Unreadable("`leave` takes the kind of doubt, as in `doubt: incomplete`")
    return Answer(
        about,
        names,
        verdict,
        doubt=fields["doubt"].text,
        part=fields["field"].text,
        values={key: list(value.texts) if value.is_list else value.text for key, value in fields["set"].members()},
        works=works,
        orcid=identifiers.orcid(fields["orcid"].text),
        place=place,
        written=written,
    )


def _rulings(answer: Answer, values: Node, place: Place) -> Iterator[Record | Problem]:
    if answer.about != "works" or answer.verdict == "leave":
        return
    first, *others = answer.names
    if answer.verdict == "same":
        yield Record(place=place, format=answers.FORMAT, ruling=Ruling(first, same_as=tuple(others)))
    elif answer.verdict == "different":
        for at, name in enumerate(answer.names[:-1], 1):
            yield Record(place=place, format=answers.FORMAT, ruling=Ruling(name, distinct_from=answer.names[at:]))
    else:
        given = {key: _with_organisations(value) for key, value in values.members() if value}
        sheet = Sheet(Node(given), {}, place)
        ruling = Ruling(first, cleared=tuple(key for key, value in values.members() if not value))
        corrected = structs.replace(record(sheet, "", answers.FORMAT), ruling=ruling)
        yield from sheet.warnings
        for item in tidy.tidy(corrected):
            # What the owner typed is not doubted again.
            if isinstance(item, Record) or item.kind != "suspect-value":
                yield item


def _with_organisations(value: Node) -> object:
    """In a list of names, braces keep an organisation's whole."""
    if not value.is_list:
        return value.value
    braced = [item.text.startswith("{") and item.text.endswith("}") for item in value]
    return [
        {"organisation": item.text[1:-1]} if whole else item.value for item, whole in zip(value, braced, strict=True)
    ]
