"""Add answers to the file and take them out. Nothing is written that could not be read back."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock

from msgspec import Struct, structs

from bibsite import answers, saving
from bibsite.answers import Answer, Entry
from bibsite.config import Config
from bibsite.problems import Problem, Refusal, Unreadable
from bibsite.readers import answered

_SAVING = Lock()  # the review page's requests each have a thread


class Change(Struct, frozen=True):
    """Entries as they stand in the file. The same change with its sides swapped takes it back."""

    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


def file_of(config: Config) -> Path:
    records = config.path(config.records)
    if not records.is_dir():
        raise Refusal(f"{config.records}: error: answers are kept beside the records; put this file in a folder")
    return records / answers.FILE


def give(config: Config, given: Sequence[Answer]) -> Change:
    """Save these answers. A correction displaces what an earlier one said of the same field."""
    for answer in given:
        _try(config, answer.line(), strictly=True)
    corrected = {answer.names: answer.values for answer in given if answer.verdict == "correct"}
    added, removed = [answer.line() for answer in given], []
    for earlier in _corrections(config) if corrected else ():
        kept = {key: value for key, value in earlier.values.items() if key not in corrected.get(earlier.names, ())}
        if kept != earlier.values and earlier.written not in added:
            removed.append(earlier.written)
            if kept or earlier.doubt:
                added.append(structs.replace(earlier, values=kept, verdict="correct" if kept else "leave").line())
    return _save(config, Change(tuple(added), tuple(removed)))


def edit(config: Config, change: Change) -> Change:
    """Put entries back or take them out, and return what that really changed."""
    for text in change.added:
        _try(config, text, strictly=False)
    return _save(config, change)


def _save(config: Config, change: Change) -> Change:
    with _SAVING:
        text = _text(config)
        present = {entry.text for entry in answers.split(text)[1]}
        added = tuple(dict.fromkeys(entry for entry in change.added if entry not in present))
        removed = tuple(dict.fromkeys(entry for entry in change.removed if entry in present))
        if added or removed:
            saving.save(file_of(config), answers.changed(text, added, removed).encode(errors="replace"))
    return Change(added, removed)


def _text(config: Config) -> str:
    try:
        return answered.text_of(file_of(config).parent)
    except Unreadable as fault:
        raise _refusal(config, str(fault)) from fault


def _corrections(config: Config) -> Iterator[Answer]:
    for entry in answers.split(_text(config))[1]:
        answer = answered.of_entry(entry)[0] if "correct" in entry.text else None
        if isinstance(answer, Answer) and answer.verdict == "correct":
            yield answer


def _try(config: Config, text: str, *, strictly: bool) -> None:
    if [entry.text for entry in answers.split(text)[1]] != [text]:
        raise _refusal(config, "an answer is one entry, which starts with `- `")
    for item in answered.of_entry(Entry(text)):
        if isinstance(item, Problem) and (strictly or item.severity == "error"):
            raise _refusal(config, item.message)


def _refusal(config: Config, message: str) -> Refusal:
    return Refusal(f"{Path(config.records, answers.FILE).as_posix()}:1: error: {message}")
