"""The finishing step: what holds for a record in any format, so that no reader has to see to it."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import structs

from bibsite.model import Record
from bibsite.problems import Problem, Unreadable
from bibsite.readers.base import Draft, Item, stepwise
from bibsite.readers.tidy import bylines, capitals, doubts, identity, numbers, retraction, wording
from bibsite.readers.tidy.identity import link
from bibsite.readers.values import licences

__all__ = ["link", "tidy", "tidy_all"]


class _Untidy(Draft):
    def __init__(self, given: Record) -> None:
        super().__init__(given.place)
        self.given = given
        self.fields = structs.asdict(given)


def tidy(record: Record) -> list[Record | Problem]:
    """The record as the later stages expect it, after any warnings and doubts about it."""
    draft = _Untidy(record)
    for step in _STEPS:
        step(draft)
    return [*draft.problems, draft.record]


def tidy_all(items: Iterable[Item]) -> Iterator[Item]:
    """The items with each record tidied, or replaced by the reason why it cannot be."""
    return stepwise((_Untidy(item) if isinstance(item, Record) else item for item in items), _STEPS)


def _finish(draft: _Untidy) -> None:
    fields = draft.fields
    if fields["licence"]:
        fields["licence"], is_open = licences.settled(fields["licence"])
        if fields["open_access"] is None:
            fields["open_access"] = is_open
    fields["unread"] = ()  # only the doubt needs them, and two records that differ in nothing else are copies
    tidied = draft.record = Record(**fields)
    if not (tidied.title or tidied.identifiers or tidied.ruling):
        if not (tidied.authors or tidied.editors or tidied.venue or tidied.url or tidied.note):
            raise Unreadable("this record has no title, author or identifier; add a title or remove the record")
        draft.warn("no-title", "this record has no title; add one")


def _doubt(draft: _Untidy) -> None:
    draft.problems += doubts.damage(draft.record)
    draft.problems += doubts.guesses(draft.given)
    draft.problems += doubts.passed_over(draft.record, draft.given.unread)


_STEPS: tuple[Callable[[_Untidy], None], ...] = (
    lambda draft: wording.tidy(draft.fields),
    lambda draft: bylines.tidy(draft.fields),
    lambda draft: identity.tidy(draft.fields, draft),
    lambda draft: numbers.tidy(draft.fields),
    lambda draft: retraction.tidy(draft.fields),
    lambda draft: capitals.tidy(draft.fields),
    _finish,
    _doubt,
)
