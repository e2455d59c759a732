"""Words in a right-to-left script, kept in their own order and place within a reference."""

from msgspec import structs

from bibsite import languages
from bibsite.model import CREDIT_FIELDS, Work
from bibsite.names import Credit, Name
from bibsite.text import Text

LEFT, RIGHT, END = "\ufde3", "\ufde4", "\ufde5"  # noncharacters, like `Text`'s marks
_TAGS = {LEFT: '<bdi dir="ltr">', RIGHT: '<bdi dir="rtl">', END: "</bdi>"}
_PLAIN_FIELDS = "container_title container_short series event_title event_place publisher publisher_place genre".split()


def isolated(work: Work) -> Work:
    """The work with marks around each name, title and venue that has such letters."""
    changes: dict[str, object] = {field: _isolated(getattr(work, field)) for field in _PLAIN_FIELDS}
    changes |= {field: tuple(map(_credit, getattr(work, field))) for field in CREDIT_FIELDS}
    changes["title"] = Text(work.title.plain, _isolated(work.title.source, work.language))
    changes["reviewed_title"] = Text(work.reviewed_title.plain, _isolated(work.reviewed_title.source))
    return structs.replace(work, **changes)


def as_tags(html: str) -> str:
    for mark, tag in _TAGS.items():
        html = html.replace(mark, tag)
    return html


def _isolated(text: str, language: str = "") -> str:
    if not languages.has_right_to_left(text):
        return text
    return (LEFT if languages.direction(text, language) == "ltr" else RIGHT) + text + END


def _credit(credit: Credit) -> Credit:
    name = str(credit.name)
    return structs.replace(credit, name=Name(_isolated(name))) if languages.has_right_to_left(name) else credit
