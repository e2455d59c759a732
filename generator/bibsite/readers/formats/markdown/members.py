"""People as Hugo Blox and Jekyll's lab themes describe them. Their keys are renamed to those of a profile."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from bibsite import identifiers, names
from bibsite.ownfields import spelt
from bibsite.readers import values
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.readers.formats.markdown.templating import plain
from bibsite.scanners.tree import Node

JEKYLL_MEMBER = re.compile(r"(?:^|/)_(?:members|profiles|people|team)/.+\.(?:md|markdown)$")

# The services that themes know by a user's name, by every theme's key without its `_username` or `_id`.
_SERVICES = {
    "github": ("GitHub", "https://github.com/"),
    "gitlab": ("GitLab", "https://gitlab.com/"),
    "scholar": ("Google Scholar", "https://scholar.google.com/citations?user="),
    "semanticscholar": ("Semantic Scholar", "https://www.semanticscholar.org/author/"),
    "researchgate": ("ResearchGate", "https://www.researchgate.net/profile/"),
    "researchmap": ("researchmap", "https://researchmap.jp/"),
    "linkedin": ("LinkedIn", "https://www.linkedin.com/in/"),
    "twitter": ("X", "https://x.com/"),
    "x": ("X", "https://x.com/"),
    "bluesky": ("Bluesky", "https://bsky.app/profile/"),
    "instagram": ("Instagram", "https://www.instagram.com/"),
    "facebook": ("Facebook", "https://www.facebook.com/"),
    "youtube": ("YouTube", "https://www.youtube.com/@"),
    "dblp": ("dblp", ""),
    "cv": ("CV", ""),
    **dict.fromkeys(("website", "homepage", "uri", "work", "web", "home", "globe"), ("Website", "")),
}
_AFFIXES = re.compile(r"^google|(?:user(?:name|id)|profile|url|id|pdf|square|in)$(?<!linkedin)")
# The codes that themes have for roles, in the order in which labs list them.
_ROLES = {
    **dict.fromkeys(("pi", "principal_investigator"), "Principal investigator"),
    **{role: role.replace("_", " ").capitalize() for role in ("professor", "associate_professor")},
    "assistant_professor": "Assistant professor",
    "postdoc": "Postdoc",
    "phd": "PhD student",
    **dict.fromkeys(("master", "masters", "msc"), "Master's student"),
    **dict.fromkeys(("undergrad", "undergraduate"), "Undergraduate student"),
}
FORMER = re.compile(r"\b(?:alum(?:s|ni|nae?|nus)?|former|past)\b", re.I)
_OUR_KEYS = ("from", "until", "works", "not_works", "member", "section", "order", "alumni", "photo", "orcid")


def from_hugo_author(sheet: Sheet, username: str, markdown: str) -> str:
    """Rename the keys, and give the biography. The file's folder is the name under which works credit the person."""
    own = Node({key: value.value for key, value in sheet.left.items()})
    parts = {"given": own["name"]["given"].text or own["first_name"].text}
    parts["family"] = own["name"]["family"].text or own["last_name"].text
    shown = own["name"]["display"].text or own.first("title", "name").text
    # A copied profile often keeps the parts of somebody else's name, and a title may hold more than the name.
    fits = all(parts.values()) and (not shown or all(part in shown for part in parts.values()))
    is_longer = fits and len(names.parse(shown).name.given) > len(parts["given"]) and shown.endswith(parts["family"])
    addresses = [
        (link["label"].text or link["icon"].text.rpartition("/")[2], link.first("link", "url").text)
        for link in (*own["social"], *own["profiles"], *own["links"])
    ]
    groups = own["user_groups"].plains
    slug = own["slug"].text or re.sub(r"[^\w.-]+", "-", re.sub(r"[^\w\s.-]", "", shown.lower())).strip("-")
    fields = {
        "name": parts if fits and not is_longer else shown or username,
        "names": own["names"].value,
        "role": own["role"].text,
        "section": next(iter(groups), ""),
        "alumni": "true" if any(map(FORMER.search, groups)) else "",
        "order": own["weight"].text if own["weight"].text.isdecimal() else "",
        "affiliation": list(own.first("organizations", "affiliations").texts),
        "interests": own["interests"].value,
        "aliases": [*own["aliases"].texts, f"/authors/{username}/", f"/author/{slug}/", f"/authors/{username}.html"],
    }
    _rename(sheet, fields | contacts([("email", own["email"].text), *addresses]))
    degrees = (
        (course.first("course", "area", "degree"), course["institution"], course["year"])
        for course in own["education"]["courses"] or own["education"]
    )
    education = "".join(f"- {line}\n" for parts in degrees if (line := ", ".join(p.text for p in parts if p.text)))
    biography = plain(markdown).markdown
    has_text = re.sub(r"(?s)<!--.*?-->", "", biography).strip()
    return "\n\n---\n\n".join(filter(None, (biography if has_text else own["bio"].text, education)))


def from_jekyll_member(sheet: Sheet, markdown: str) -> str:
    """Rename the keys, and give the biography."""
    own = Node({key: value.value for key, value in sheet.left.items()})
    file = PurePosixPath(sheet.place.file)
    role = own.first("role", "position", "position_key").plain
    description = own["description"].plain
    is_former = FORMER.search(" ".join((*file.parent.parts, own["group"].text, role)).replace("_", " "))
    # Lab Website Template's `aliases` are other spellings of the name.
    spellings = [alias for alias in own["aliases"].texts if "/" not in alias]
    paths = [alias for alias in own["aliases"].texts if "/" in alias]
    fields = {
        "name": _with_surname_marked(own.first("name", "title").text, spellings),
        "names": [*own["names"].texts, *spellings],
        "role": description if _is_code(role) and 0 < len(description) < 80 else worded(role),
        "order": str(list(_ROLES).index(spelt(role))) if spelt(role) in _ROLES else "",
        "alumni": "true" if is_former or values.flag(own["alum"]) else "",
        "affiliation": own["affiliation"].value,
        "interests": own["interests"].value,
        "photo": own.first("image", "img", "avatar").text,
        "aliases": [*paths, *(own["permalink"].texts or [f"/members/{file.stem}.html"] * ("_members" in file.parts))],
    }
    _rename(sheet, fields | contacts([(key, value.text) for key, value in own["links"].members() + own.members()]))
    return plain(markdown).markdown.strip() or own["more_info"].text


def worded(role: str) -> str:
    """A theme's code for a role, such as `phd`, in words."""
    return _ROLES.get(spelt(role), role.replace("_", " ").replace("-", " ").capitalize()) if _is_code(role) else role


def _is_code(role: str) -> bool:
    return role == role.lower() and " " not in role


def _with_surname_marked(name: str, spellings: list[str]) -> str:
    """The capitals of "WU Lan" would pass for initials, but another spelling may show that they are a word."""
    opening = re.fullmatch(r"(?:(?:Dr|Prof)\.? )*([A-Z]{2,3}) ([^,]+)", name)
    if opening and any(opening[1].capitalize() in spelling.split() for spelling in spellings):
        return f"{opening[1].capitalize()}, {opening[2]}"
    return name


def contacts(written: list[tuple[str, str]]) -> dict[str, object]:
    """A profile's `email`, `orcid` and `links`, from a theme's keys with their addresses or user names."""
    links = list(_links(written))
    emails = (value.removeprefix("mailto:") for key, value in written if key == "email" or value.startswith("mailto:"))
    orcids = (identifiers.orcid(value) for key, value in written if "orcid" in key + value)
    return {
        "email": next((email for email in emails if re.fullmatch(r"[^\s@,]+@[^\s@,]+\.\w+", email)), ""),
        "orcid": next(filter(None, orcids), ""),
        "links": [{"label": label, "url": url} for label, url in dict.fromkeys(links)],
    }


def _links(written: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for key, value in written:
        service = _AFFIXES.sub("", re.sub(r"[\s_-]", "", key.lower()))
        label, prefix = _SERVICES.get(service, (key.replace("-", " ").replace("_", " "), ""))
        if not value or "orcid" in key + value or key in ("image", "img", "avatar", "photo"):
            continue
        if value.startswith(("https://", "http://")) or values.is_pdf(value):
            yield label.title() if label.islower() and service not in _SERVICES else label, value
        elif prefix and re.fullmatch(r"@?[\w.%-]+", value):
            yield label, prefix + value.removeprefix("@")


def _rename(sheet: Sheet, fields: dict[str, object]) -> None:
    """The owner may add the keys of a profile to the file."""
    added = {key: sheet.peek(key) for key in _OUR_KEYS if sheet.peek(key)}
    sheet.left = {key: Node(value) for key, value in fields.items()} | added
