"""A member of the group, from a file in `people/`."""

from bibsite import names
from bibsite.model import Link, Profile
from bibsite.problems import Unreadable
from bibsite.readers.formats.markdown.sheet import Sheet, body, links

_STILL_HERE = ("now", "present", "today", "current")


def profile(sheet: Sheet, markdown: str) -> Profile:
    written = sheet.take("name")
    # A profile is of one person, whatever the name looks like.
    named = sheet.named("name", written) if written.is_mapping else (names.parse(written.text),)
    others = sheet.credits("names")
    if not named or not (name := named[0].name).family:
        raise Unreadable("this profile has no name; start the file with a line `---`, then `name: ...`, then `---`")
    photo, until = sheet.one("photo").text, sheet.take("until")
    found = Profile(
        place=sheet.place,
        name=name,
        names=tuple(dict.fromkeys(credit.name for credit in others if credit.name.family and credit.name != name)),
        orcid=sheet.orcid("orcid", sheet.one("orcid")),
        role=sheet.one("role").plain,
        member=sheet.flag("member") is not False,
        photo=Link("preview", photo) if photo else None,
        links=tuple(links(sheet.take("links"))),
        biography=body(markdown),
        since=sheet.date("from", sheet.take("from")),
        until=None if until.text.lower() in _STILL_HERE else sheet.date("until", until),
        works=sheet.references("works"),
        not_works=sheet.references("not_works"),
    )
    if found.since and found.until and found.until.parts < found.since.parts[: len(found.until.parts)]:
        sheet.warn("until", "bad-value", "`until` is earlier than `from`; correct one of them")
    for key, _, meant in sheet.leftovers():
        advice = f"write `{meant}` if you meant that" if meant else f"use one of {', '.join(sorted(sheet.known))}"
        sheet.warn(key, "unknown-key", f"`{key[:80]}` is no key of a profile and is left out; {advice}")
    return found
