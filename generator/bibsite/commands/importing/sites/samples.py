"""The samples that themes come with, told by general signs. A real work must never pass for one."""

import re
from collections.abc import Sequence

from bibsite.commands.importing.sites.contents import Text
from bibsite.model import Profile, Record
from bibsite.text.fold import words

REASON = "the theme's samples"

_FILLER = re.compile(r"lorem ipsum|consectetur adipiscing", re.I)
# A placeholder's title says what kind of thing it stands for, and nothing else.
_KINDS = frozenset(
    "announcement article blog conference course event experience external inline internal item journal page paper "
    "portfolio post preprint proceeding project publication talk teaching title tutorial working".split()
)
_MARKS = frozenset("another cool demo dummy example future long number placeholder sample simple".split())
_ADDRESSES_THE_OWNER = re.compile(r"\byour (?:name|field)\b", re.I)
_ABOUT_ITSELF = re.compile(
    r"""\W* (?: an?\ (?:[\w-]+\ ){0,2} (?:post|project|announcement)\ (?:with|that)\b   # a post with a map
             | an?\ [\w-]+\ blog\ post$
             | an\ example\ of\ (?:an?\ [\w -]{0,20}(?:post|page)|how\ to\ use)\b
             | this\ is\ (?:an?|the)\ (?:sample|example|description\ of|(?:item|page)\ (?:in\ your|not))\b
             | announcements\ and\ news\ can )""",
    re.I | re.X,
)
_THEMES = r"al-folio|\*folio|wowchemy|hugo ?blox|sourcethemes|academic ?pages|lab.website.template"
_NAMES_A_THEME = re.compile(_THEMES, re.I)
_NAMES_HUGO_THEME = re.compile(r"wowchemy|hugo ?blox|^Academic:|\b(?:with|in) Academic$|^Hello R Markdown$", re.I)
_MAKERS = re.compile(r"hugo ?blox|wowchemy|sourcethemes|(?-i:Academic's)|academicpages\.github\.io/markdown", re.I)
_SAMPLE_LABEL = re.compile(r"demo|hugo ?blox|wowchemy|(?:sample|example)[- ]posts?", re.I)
_STOCK_NAME = re.compile(r"(?:jane|john) (?:doe|smith)|your\b.*name|you r name|albert einstein|first ?name.*")
_STOCK_FILE = re.compile(r"(?:^|/)(?:photo|default|placeholder|template|example)(?:\.\w+$|/)")
_COMMENT = re.compile(r"<!--.*?-->", re.S)


def is_filler(text: str) -> bool:
    return bool(_FILLER.search(text))


def is_stock_name(name: str) -> bool:
    return bool(_STOCK_NAME.fullmatch(" ".join(words(name))))


def is_stock_address(written: str) -> bool:
    """An address or a user name that nobody has filled in."""
    return bool(re.search(r"example\.(?:org|com)|example_pdf|your\w*(?:name|url|id)|einstein", written, re.I))


def is_sample_document(file: str) -> bool:
    return is_stock_address(file) or bool(
        re.fullmatch(r"files/(?:paper|slides)[1-3]\.pdf|assets/video/pexels-.*", file)
    )


def is_theme_blurb(text: str) -> bool:
    """Whether a description or a title is still the theme's own."""
    is_prompt = re.search(r"\b(?:your (?:name|site|lab)|personal description|site title)\b|^blank$", text, re.I)
    return bool(is_prompt or _NAMES_A_THEME.search(text) or is_filler(text))


def is_placeholder(title: str) -> bool:
    """As in "Example talk" or "Project 2", but not "Sample complexity"."""
    said = [word for word in words(title.partition(",")[0]) if word not in ("a", "an")]
    marks = [word for word in said if word in _MARKS or (word.isdecimal() and len(word) == 1)]
    kinds = [word for word in said if word in _KINDS]
    is_prompt = _ADDRESSES_THE_OWNER.search(title) and any(map(str.isdecimal, marks))
    return bool(kinds and marks and (len(kinds) + len(marks) == len(said) or is_prompt))


def is_sample_text(text: Text) -> bool:
    body = _COMMENT.sub("", text.body).strip()
    if text.address == "/":
        opening = f"{text.title} {body[:300]}"
        return bool(_NAMES_A_THEME.search(opening) or re.match(r"\W*write your", body, re.I)) or is_filler(body[:80])
    if not text.address:
        return is_placeholder(text.title) or (is_filler(body) and "cool" in words(text.title))
    is_evident = (
        (is_placeholder(text.title or body[:100]) and (len(body) < 600 or is_filler(body) or "your" in body))
        or _NAMES_HUGO_THEME.search(text.title)
        or (not text.lists and is_filler(body[:300]))
        or any(map(_ABOUT_ITSELF.match, (text.title, body)))
        or re.search(r"/hugo-?blox/", text.source)
        or "GitHub University" in body
    )
    mentions = len(_MAKERS.findall(f"{text.summary} {body}"))
    # A real post that began as a copy of a sample often keeps one of these.
    signs = (
        any(map(_SAMPLE_LABEL.fullmatch, text.labels)),
        bool(_ABOUT_ITSELF.match(text.summary)) or is_filler(text.summary),
        is_filler(body),
        "/example/" in text.source,
        mentions > 0,
        mentions > 2,
    )
    return bool(is_evident) or sum(signs) > 1


def sample_works(records: Sequence[Record], tool: str, people: Sequence[Profile]) -> list[Record]:
    """Those among the records of one file. Two themes borrow real works for theirs."""
    if tool == "Lab Website Template" and any(is_filler(record.abstract.plain) for record in records):
        # Its samples come as a set, of which one has filler for a description.
        ours = {person.name.family for person in people}
        foreign = [record for record in records if ours.isdisjoint(credit.name.family for credit in record.authors)]
        strangers = {name for record in foreign if is_filler(record.abstract.plain) for name in _authors(record)}
        return [record for record in foreign if strangers & _authors(record)]
    return [
        record
        for record in records
        if is_placeholder(record.title.plain)
        or _MAKERS.search(record.event_title)
        or (tool == "al-folio" and _is_by_einstein(record))
    ]


def _authors(record: Record) -> set[tuple[str, str]]:
    return {(credit.name.given.partition(" ")[0], credit.name.family) for credit in record.authors}


def _is_by_einstein(record: Record) -> bool:
    is_his = any(credit.name.family == "Einstein" and credit.name.given[:1] == "A" for credit in record.authors)
    return is_his and (record.year or 0) < 1970


def is_sample_person(profile: Profile) -> bool:
    """Real people leave one of these signs in a copied profile, but seldom two."""
    signs = (
        is_stock_name(str(profile.name)),
        is_filler(profile.biography.html),
        any(re.search(r"@example\.\w+$", link.url) for link in profile.links),
        bool(_STOCK_FILE.search(profile.place.file) or (profile.photo and _STOCK_FILE.search(profile.photo.url))),
    )
    return sum(signs) > 1
