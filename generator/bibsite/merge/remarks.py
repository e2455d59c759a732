"""What databases add after a title: "Reeds and the frost. [Review] [133 refs]".

A record keeps its remarks, since its address is made from them. They are left out of comparisons and of the work.
"""

import re

from msgspec import structs

from bibsite import languages, text
from bibsite.model import Record
from bibsite.patterns import lazy

ENDINGS = ("]", "].", ")", ").")  # a quick test for a title that may have one
_LONGEST = 400  # characters of one remark
_MOST = 10
_LAST = lazy(r"(?:\[((?:[^\[\]]|\[[^\[\]]*\])*)\]|\(([^()]*)\))\.?\Z")
# No author writes these.
_CERTAIN = lazy(
    r"""\d+\ refs?\.?                                                    # [133 refs]
      | (?:letter|editorial|news);\ comment | in\ process\ citation
      | see\ comments?\.? | epub\ ahead\ of\ print | with\ consumer\ summary
      | (?:published\ )? (?:errat(?:um|a)|corrections?) \ appears?\ in\b.*  # [Erratum appears in Ponds. 2004;17:9]
      | (?:erratum|comment|retraction|update|reprint|republished|summary\ for\ patients|expression\ of\ concern)
        \ in\b.*\d{4}.*                                                  # [Retraction in Ponds. 2005;18:1]
      | update\ of\ cochrane\b.*
      | retracted\ article\.\ see\b.*                                    # Web of Science, in round brackets""",
    re.I | re.X,
)
# These are a database's only after a full stop: "Reeds of the north [Review]" reviews the book of that title.
_AFTER_A_STOP = frozenset(
    "review, references, article, miscellaneous article, miscellaneous, report, letter, editorial, comment".split(", ")
)
_LANGUAGES = lazy(r"(?:(?:Article in|[Ii]n) )?([A-Z][a-z]{3,}(?:, [A-Z][a-z]{3,})*)")
_STOP = lazy(r"(?<!\.[A-Za-z])(?<!\.)\.\Z")  # not that of "U.S." or "..."


def split(title: str) -> tuple[str, list[str]]:
    """The title without its remarks, and the remarks from the last to the first."""
    remarks: list[str] = []
    while title.endswith(ENDINGS) and len(remarks) < _MOST:
        last = _LAST.search(title, max(len(title) - _LONGEST, 0))
        if not last:
            break
        rest, remark = title[: last.start()].rstrip(), (last[1] or last[2] or "").strip()
        set_off = last[1] is not None and (bool(remarks) or rest.endswith((".", "?", "!", "]")))
        likely = set_off and (remark.lower() in _AFTER_A_STOP or _language(remark))
        if not (rest and (likely or _CERTAIN.fullmatch(remark))):
            break
        title = rest
        remarks.append(remark)
    return _STOP.sub("", title) if remarks else title, remarks


def removed(record: Record) -> Record:
    """The record as a work shows it. The owner's title is left alone, and so is word of a retraction."""
    if not record.title.plain.endswith(ENDINGS) or record.ruling:
        return record
    title, remarks = split(record.title.plain)
    if not remarks or any(remark.lower().startswith(("retract", "expression")) for remark in remarks):
        return record
    language = record.language or next(filter(None, map(_language, remarks)), "")
    shortened = _without_last(record.title, len(record.title.plain) - len(title))
    return structs.replace(record, title=shortened, language=language)


def _language(remark: str) -> str:
    """The tag of the first language, if the remark only names languages: "French, English"."""
    named = _LANGUAGES.fullmatch(remark)
    tags = [languages.tag(name) for name in named[1].split(", ")] if named else []
    return tags[0] if tags and all(map(languages.is_tag, tags)) else ""


def _without_last(title: text.Text, count: int) -> text.Text:
    """Without so many characters. Style marks among them stay, so that each span is still closed."""
    source, marks = title.source, ""
    while count and source:
        source, last = source[:-1], source[-1]
        if text.printable(last):
            count -= 1
        else:
            marks = last + marks
    return text.from_marked(source + marks)
