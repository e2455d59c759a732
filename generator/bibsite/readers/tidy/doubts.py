"""The last check: what still looks damaged after reading, and records that were mostly not understood."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bibsite import names, problems, text
from bibsite.model import CREDIT_FIELDS, Record
from bibsite.names import Name
from bibsite.patterns import lazy
from bibsite.problems import Place, Problem
from bibsite.text.markup import DOLLAR_MATH

_MARKUP = lazy(
    r"""\\[^\s\d] | \{[^\W\d]{2,}\} | \{\}                       # \emph, \"o, {Reeds}
      | \btext(?:it|bf|sc|tt|rm)(?![a-z]) | text(?:less|greater|backslash|e[mn]dash|su(?:b|per)script)[A-Z/]
      | &\ ?(?:amp|lt|gt|quot|nbsp)\b | &[A-Za-z][a-z]+\d*; | &\ ?\#x?\d  # entities, whole or broken
      | </[A-Za-z] | <[\w:]+\ [\w:-]+=["'] | <[!?][\[\w-]       # </i>, <a href=", <![CDATA[
      | <(?:i|b|em|su[bp]|inf|scp|italic|\w+:\w+)>(?![\ ,]|$)   # a style that is never closed
      | \)over\ ?(?:bar|dot|tilde|cap|right\ arrow)>          # Web of Science's <(x)over bar>
      | <<\w+>> | \]\((?:https?:|www\.) | \*\*\w[^*]{0,200}\*\* | _x00[0-9A-F]{2}_""",
    re.X,
)
_GARBLED = lazy(
    r"""[\ufffd\ue000-\uf8ff] | ï¿½ | \(cid:\d                  # a letter that was lost
      | [a-z]\?+[a-z]{2} | \b[A-Z]\?+[a-z]{2} | (?<!\S)\?{3}    # or became a question mark: "M?nster"
      | [a-z][ÃÂ] | \w[ÃÂ][a-z] | [ÃÂ][¡-¿] | â€                # the remains of UTF-8 read as Latin-1
      | [¨¸ˆˇ˘˝][^\W\d] | [´`]ı                                 # an accent beside its letter, copied from a PDF""",
    re.X,
)
_FOREIGN_TO_IDENTIFIER = lazy(
    r"""[^!-~] | ["{}\\|] | :// | &\w+; | \?\w+= | ^[^<]*> | <[^>]*$  # old DOIs hold a pair of angle brackets
      | (?<=[\w.])(?:pmid|pmcid|issn|isbn|doi):
      | /(?:abstract|full|e?pdf|meta)$ | \.full(?:\.pdf)?$""",
    re.I | re.X,
)
# A formula and a piece of code are meant to hold such signs.
_VERBATIM = lazy("|".join(f"{span.open}[^{span.close}]*{span.close}" for span in (text.MATH, text.CODE)))
_SOUND = lazy(r"(?>[A-Za-z ,.:;()'/-]++|[^\WÃÂ_ˆˇ])*+")  # but for the remains of `\text…` or a PDF's `(cid:`
_LABELS = {"container_title": "venue", "event_title": "meeting", "series": "series", "publisher": "publisher"}
_NOT_SHOWN = "cannot be typeset, and is shown as it was written"
_SHOWN = 100  # characters of a value
_NAMED = 12  # fields that were passed over


def damage(record: Record) -> Iterator[Problem]:
    """At most one doubt for each field, and one for its formulas."""
    title = _VERBATIM.sub(" ", record.title.marked) if record.title.marked else record.title.plain
    if fault := _fault(text.printable(title)):
        yield suspect(record.place, "title", "title", record.title.plain, fault)
    for field in ("title", "abstract"):
        marked = getattr(record, field).marked
        if text.MATH.open in marked and (source := _unshowable(text.MATH_SPAN.findall(marked))):
            yield suspect(record.place, field, f"{field}'s formula", f"${source}$", _NOT_SHOWN)
    for field, label in _LABELS.items():
        if (value := getattr(record, field)) and (fault := _fault_in_venue(value)):
            yield suspect(record.place, field, label, value, fault)
    for field in CREDIT_FIELDS:
        for credit in getattr(record, field):
            fault = _fault_in_name(credit.name)
            if fault and not _is_user_name(credit.name, record):
                yield suspect(record.place, field, field.removesuffix("s"), credit.name.inverted, fault)
                break
    for identifier in record.identifiers:
        if identifier.scheme in ("doi", "handle") and _FOREIGN_TO_IDENTIFIER.search(identifier.value[:300]):
            label = "DOI" if identifier.scheme == "doi" else "Handle"
            yield suspect(record.place, "identifiers", label, identifier.value, "seems to hold other text")
            break


def guesses(record: Record) -> Iterator[Problem]:
    """Names that could be divided in another way. A name among others that are properly parted is taken as meant."""
    for field in CREDIT_FIELDS:
        credits = getattr(record, field)
        for credit in credits:
            if credit.guess == "cut":
                fault = 'was cut from the next at a comma, though "Family, Given" looks the same'
            elif credit.guess == "whole" and len(credits) == 1:
                fault = "was read as one name, but may be two people"
            else:
                continue
            shown = str(credit.name) if credit.guess == "cut" else credit.name.inverted
            yield suspect(record.place, field, field.removesuffix("s"), shown, fault)
            break


def suspect(place: Place, field: str, label: str, value: str, fault: str) -> Problem:
    shown = value if len(value) <= _SHOWN else f"{value[:_SHOWN]}…"
    message = f'the {label} "{shown}" {fault}; correct it here, or overrule it in a Markdown file'
    return Problem("doubt", "suspect-value", place, message, field=field)


def passed_over(record: Record, unread: tuple[str, ...]) -> Iterator[Problem]:
    """Many records have fields of their own. That is a sign only when they outnumber the rest, and essentials lack."""
    passed = dict.fromkeys(unread) | dict(record.custom)
    if len(passed) < 3 or record.ruling:
        return
    people, where = record.authors or record.editors, record.venue or record.publisher
    essentials = {"title": record.title, "author": people, "date": record.issued or record.status, "venue": where}
    lacking = [name for name, value in essentials.items() if not value]
    others = (record.identifiers, record.url, record.volume, record.pages, record.abstract, record.keywords)
    if len(lacking) >= 2 and len(passed) > sum(map(bool, (*essentials.values(), *others))):
        listed = ", ".join(text.squeeze(name)[:40] for name in list(passed)[:_NAMED])
        more = f" and {len(passed) - _NAMED} more" if len(passed) > _NAMED else ""
        message = (
            f"most of this record was not understood: it has no {' or '.join(lacking)}, and these fields were passed"
            f" over: {listed}{more}; rename them, or export it again as BibTeX or RIS"
        )
        yield problems.doubt("unread-fields", record.place, message)


def _fault(value: str) -> str:
    if _SOUND.fullmatch(value) and "text" not in value and "(cid:" not in value:
        return ""
    if garbled := _GARBLED.search(value):
        return f'seems to have garbled letters, at "{garbled[0][:20]}"'
    if markup := _MARKUP.search(value):
        return f'seems to hold leftover markup, at "{markup[0][:20]}"'
    return ""


@lru_cache(maxsize=4096)
def _fault_in_venue(venue: str) -> str:
    """A venue is plain text, in which a formula stands between dollars."""
    if "$" in venue and _unshowable([source for source in DOLLAR_MATH.findall(venue) if "\\" in source]):
        return f"has a formula that {_NOT_SHOWN}"
    return _fault(DOLLAR_MATH.sub(" ", venue))


def _is_user_name(name: Name, record: Record) -> bool:
    return record.format == "hugo-blox" and " " not in str(name)


def _unshowable(sources: list[str]) -> str:
    from bibsite.text import formulas

    return next((source for source in sources if not formulas.can_be_shown(source)), "")


@lru_cache(maxsize=2**16)
def _fault_in_name(name: Name) -> str:
    return _fault(name.inverted) or ("does not look like one name" if names.is_impossible(name) else "")
