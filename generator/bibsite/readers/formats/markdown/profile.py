"""A member of the group, from a file in `people/`."""

import re

from bibsite import names
from bibsite.model import Link, Profile
from bibsite.problems import Unreadable
from bibsite.readers.formats.markdown.sheet import Sheet, body, links

_STILL_HERE = ("now", "present", "today", "current")
_ALUMNI = ("alumni", "alumnus", "alumna", "alumnae")
_EMAIL = re.compile(r"(?:mailto:)?([^\s@:/]+@[^\s@:/]+\.\w+)")


def profile(sheet: Sheet, markdown: str) -> Profile:
    written = sheet.take("name")
    # A profile is of one person, whatever the name looks like.
    named = sheet.named("name", written) if written.is_mapping else (names.parse(written.text),)
    others = sheet.credits("names")
    if not named or not (name := named[0].name).family:
        raise Unreadable("this profile has no name; start the file with a line `---`, then `name: ...`, then `---`")
    photo, until = sheet.one("photo").text, sheet.take("until")
    section, alumni = sheet.one("section").plain, sheet.flag("alumni")
    found = Profile(
        place=sheet.place,
        name=name,
        names=tuple(dict.fromkeys(credit.name for credit in others if credit.name.family and credit.name != name)),
        orcid=sheet.orcid("orcid", sheet.one("orcid")),
        role=sheet.one("role").plain,
        member=sheet.flag("member") is not False,
        photo=Link("preview", photo) if photo else None,
        links=_links(sheet),
        biography=body(markdown),
        since=sheet.date("from", sheet.take("from")),
        until=None if until.text.lower() in _STILL_HERE else sheet.date("until", until),
        works=sheet.references("works"),
        not_works=sheet.references("not_works"),
        section="" if section.lower() in _ALUMNI else section,
        order=sheet.number("order"),
        affiliations=sheet.take("affiliation", "affiliations").plains,
        interests=sheet.take("interests").plains,
        alumni=True if alumni is None and section.lower() in _ALUMNI else alumni,
        aliases=sheet.references("aliases"),
    )
    if found.since and found.until and found.until.parts < found.since.parts[: len(found.until.parts)]:
        sheet.warn("until", "bad-value", "`until` is earlier than `from`; correct one of them")
    for key, _, meant in sheet.leftovers():
        advice = f"write `{meant}` if you meant that" if meant else f"use one of {', '.join(sorted(sheet.known))}"
        sheet.warn(key, "unknown-key", f"`{key[:80]}` is no key of a profile and is left out; {advice}")
    return found


def _links(sheet: Sheet) -> tuple[Link, ...]:
    """An e-mail address is a link, with or without its `mailto:`."""
    by_url: dict[str, Link] = {}
    for written in sheet.take("email", "e_mail").texts:
        if email := _EMAIL.fullmatch(written):
            by_url[f"mailto:{email[1]}"] = Link("other", f"mailto:{email[1]}")
        else:
            sheet.warn("email", "bad-value", "`email` is no address, so it is left out; write it as ida@example.org")
    for link in links(sheet.take("links")):
        email = None if link.url.lower().endswith(".pdf") else _EMAIL.fullmatch(link.url)
        link = Link("other", f"mailto:{email[1]}", link.label) if email else link
        by_url.setdefault(link.url, link)
    return tuple(by_url.values())
