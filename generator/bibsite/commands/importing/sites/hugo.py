"""A site made with Hugo Blox, or with Wowchemy or Academic, as it used to be called."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from bibsite.commands.importing import front_matter
from bibsite.commands.importing.plan import LeftOut
from bibsite.commands.importing.sites import samples
from bibsite.commands.importing.sites.contents import Contents, Copy, Text, menu_items, with_key
from bibsite.commands.importing.sites.repository import MARKDOWN, Document, Repository, stem
from bibsite.readers import usernames, values
from bibsite.readers.formats.markdown import members
from bibsite.scanners.tree import NOTHING, Node
from bibsite.text.fold import slugify

_WORKS = ("publication", "publications", "talk", "talks", "event", "events")
_NEWS = ("post", "posts", "news", "blog")
_MACHINERY = ("admin", "tags", "categories", "publication_types")
# What these blocks and widgets show, the new site shows by itself.
_LISTS = re.compile(
    r"collection|pages|people|featured|portfolio|tag.cloud|publications?\w*|talks|posts|projects|search"
)
_FROM_PROFILE = {"resume-experience": ("work", "experience"), "resume-awards": ("awards",)}
_BIOGRAPHY = re.compile(r".*(?:about|biography).*")


def recognises(folder: Path) -> bool:
    has_settings = any(any(folder.glob(pattern)) for pattern in ("config/_default", "hugo.*", "config.*"))
    return has_settings and (folder / "content").is_dir()


def contents(repository: Repository) -> Contents:
    config = Node(
        {
            key.lower(): value.value
            for name in ("config/_default/config", "config/_default/hugo", "config", "hugo")
            for key, value in repository.data(name).members()
        }
    )
    language = config["defaultcontentlanguage"].text or "en"
    languages = repository.data("config/_default/languages") or config["languages"]
    params = repository.data("config/_default/params") or config["params"]
    menus = languages[language]["menu"] or repository.data("config/_default/menus") or config["menu"]
    own_folder = f"content/{language}" if repository.under(f"content/{language}") else "content"
    top = (languages[language]["contentDir"].text or own_folder).strip("/") + "/"
    other_languages = [name for name, _ in languages.members() if name != language]
    site = _Site(repository, top, config["permalinks"], params, other_languages)
    copies = [*site.records(), *site.authors_in_data()]
    owner = site.owner(copies) or params["name"].plain
    if params["name"] and not any(usernames.of_file(copy.name) for copy in copies):
        copies.append(_first_profile(params))
    texts = tuple(site.texts())
    identity = params["hugoblox"]["identity"]
    titles = (languages[language]["title"].plain, identity["name"].plain, config["title"].plain, owner)
    by_weight = sorted(menus["main"], key=lambda item: item["weight"].text.zfill(9))
    return Contents(
        tool="Hugo Blox",
        title=next(
            (title for title in titles if title and title != "Academic" and not samples.is_theme_blurb(title)), ""
        ),
        description=(
            params["description"] or params["marketing"]["seo"]["description"] or identity["description"]
        ).plain,
        urls=config["baseurl"].texts,
        language=language,
        owner=owner,
        copies=tuple(copies),
        texts=texts,
        menu=tuple(item for entry in by_weight for item in menu_items(entry)),
        sections=tuple(dict.fromkeys(site.sections)),
        top=top,
        served=tuple(site.served()),
        left_out=tuple(site.left_out),
    )


class _Site:
    def __init__(
        self, repository: Repository, top: str, permalinks: Node, params: Node, other_languages: list[str]
    ) -> None:
        self.repository = repository
        self.top = top
        self.permalinks = permalinks
        self.params = params
        self.left_out: list[LeftOut] = []
        self.sections: list[str] = []
        self.names: list[str] = []  # of the files, from the top of the content
        self.profile = Document(NOTHING, "")  # the owner's
        for file in repository.under("content", (*MARKDOWN, ".bib", ".html")):
            is_translated = any(file.startswith(f"content/{o}/") or f".{o}." in file for o in other_languages)
            if file.startswith(top) and not is_translated:
                self.names.append(file.removeprefix(top))
            elif is_translated:
                self.left_out.append(LeftOut(file, "a site has one language"))

    def records(self) -> Iterator[Copy]:
        for name in self.names:
            file = self.top + name
            if usernames.of_file(name):
                yield Copy(file, name, self.repository.content(file))
            elif name.partition("/")[0] in _WORKS and "/" in name and stem(name) != "_index":
                content = self.repository.content(file)
                document = self.repository.document(file) if name.endswith(MARKDOWN) else None
                if document and (self._pattern(name) or name.count("/") > 2) and not document.fields["url"]:
                    content = with_key(content, "permalink", self._address(name, document.fields))
                if not name.endswith(".html"):
                    yield Copy(file, name, content)

    def served(self) -> Iterator[tuple[str, str]]:
        """A document beside a page's `index.md` is published with that page, or not at all."""
        for file in self.repository.documents():
            folder, name = posixpath.split(file.removeprefix(self.top))
            index = f"{self.top}{folder}/index.md"
            if file.startswith("static/"):
                yield file, file.removeprefix("static/")
            elif file.startswith(self.top) and index not in self.repository.files:
                yield file, file.removeprefix(self.top)
            elif file.startswith(self.top) and (page := self.repository.document(index)):
                address = self._address(f"{folder}/index.md", page.fields)
                if not values.flag(page.fields["draft"]):
                    yield file, posixpath.normpath(f"{address}/{name}").lstrip("/")

    def authors_in_data(self) -> Iterator[Copy]:
        """Since 2025 a person is a YAML file, which needs only a place and the dashes around it."""
        for file in self.repository.under("data/authors", (".yaml", ".yml")):
            photos = [photo for photo in self.repository.under("assets/media/authors") if stem(photo) == stem(file)]
            added = "".join(f'photo: "{photo}"\n' for photo in photos[:1])
            fields = self.repository.text(file).strip().removeprefix("---")
            yield Copy(file, f"authors/{stem(file)}/_index.md", f"---\n{added}{fields}\n---\n".encode())

    def owner(self, copies: list[Copy]) -> str:
        people = [copy for copy in copies if usernames.of_file(copy.name)]
        marked = [copy for copy in people if re.search(rb"(?m)^(?:superuser|is_owner) ?[:=] *true", copy.content)]
        if not marked and len(people) != 1:
            return ""
        source = min(marked or people, key=lambda copy: "/admin/" not in copy.name).source
        in_data = self.repository.data(posixpath.splitext(source)[0])
        self.profile = self.repository.document(source) or Document(in_data, "")
        fields = self.profile.fields
        return fields["name"]["display"].plain or fields.first("title", "name").plain

    def texts(self) -> Iterator[Text]:
        documents = {
            name: document
            for name in self.names
            if name.partition("/")[0] not in _MACHINERY and not name.endswith(".bib")
            if not usernames.of_file(name) and (name.partition("/")[0] not in _WORKS or stem(name) == "_index")
            if (document := self.repository.document(self.top + name))
        }
        widgets = {name: d for name, d in documents.items() if d.fields["widget"] or name.startswith("home/")}
        featured = dict(posixpath.split(file) for file in self.repository.files if stem(file) == "featured")
        if "_index.md" not in documents:
            documents["_index.md"] = Document(NOTHING, "")
        for name, (fields, body) in documents.items():
            section, folder = name.partition("/")[0], posixpath.dirname(name)
            if name in widgets or values.flag(fields["headless"]) or name.startswith("authors/"):
                continue
            if values.flag(fields["draft"]):
                self.left_out.append(LeftOut(self.top + name, "not published"))
                continue
            if section == "slides":
                self.left_out.append(LeftOut(self.top + name, "slides that Hugo makes"))
                continue
            own = [(n, widget) for n, widget in widgets.items() if posixpath.dirname(n) == (folder or "home")]
            shown = self._widgets(own) if stem(name).endswith("index") else ()
            blocks = (
                self._block(name, b["block"].text, b["content"], b["content"]["text"].text)
                for b in fields["sections"]
                if not values.flag(b["demo"])
            )
            is_item = "/" in name and name not in (f"{section}/index.md", f"{section}/_index.md")
            yield Text(
                source=self.top + name,
                address=self._address(name, fields),
                title=fields["title"].plain,
                body="\n\n".join(filter(None, (body, *blocks, *shown, *_buttons(fields)))),
                is_news=is_item and section in _NEWS,
                date=fields["date"].text[:10],
                summary=fields.first("summary", "subtitle").text,
                image=featured.get(self.top + folder, "") if stem(name) == "index" else "",
                link=fields["external_link"].text,
                redirects=fields["aliases"].texts,
                labels=(*fields["categories"].texts, *fields["tags"].texts),
                collection=section if is_item and section not in _NEWS else "",
                lists=(section,) if "/" in name and not is_item else (),
                position=int(fields["weight"].text) if fields["weight"].text.isdecimal() else 0,
            )

    def _widgets(self, widgets: list[tuple[str, Document]]) -> Iterator[str]:
        """Until 2022 each block of a page was a file."""
        for name, (fields, body) in sorted(widgets, key=lambda widget: widget[1].fields["weight"].text.zfill(9)):
            if values.flag(fields["active"]) is not False and stem(name) != "index":
                content = Node({key: value.value for key, value in (*fields.members(), *fields["content"].members())})
                yield self._block(name, fields["widget"].text, content, body)

    def _block(self, name: str, kind: str, content: Node, text: str) -> str:
        self.sections += content["user_groups"].plains
        if _BIOGRAPHY.fullmatch(kind):
            button = content["button"]
            biography = text.strip() or self.profile.body.strip() or self.profile.fields["bio"].text
            return biography + (f"\n\n[{button['text'].text}](<{button['url'].text}>)" if button["url"] else "")
        if _LISTS.fullmatch(kind):
            return ""
        items = content.first("items", "experience", "item", "feature", "slides")
        items = items or self.profile.fields.first(*_FROM_PROFILE.get(kind, ()))
        lines = [*map(_item, items), *_contact(content)]
        if kind == "contact" and not lines and not samples.is_stock_address(self.params["email"].text):
            lines = _contact(self.params)  # where they were until 2021
        body = f"{text.strip()}\n\n" + "\n".join(lines)
        title = " ".join(content["title"].text.split())
        if samples.is_sample_text(Text(source=name, address=name, title=title, body=body)):
            self.left_out.append(LeftOut(f"{self.top}{name} ({kind})", samples.REASON))
            return ""
        if not body.strip() and kind not in ("markdown", "blank"):
            self.left_out.append(LeftOut(f"{self.top}{name} ({kind})", "a block that only Hugo can show"))
        if not body.strip():
            return ""
        image = f"![](<{content['image']['filename'].text}>)\n\n" if content["image"]["filename"] else ""
        return (f"## {title}\n\n" if title and kind != "hero" else "") + image + body

    def _pattern(self, name: str) -> str:
        section = name.partition("/")[0]
        return (self.permalinks[section] or self.permalinks["page"][section]).text

    def _address(self, name: str, fields: Node) -> str:
        """Where Hugo put the file's page."""
        if fields["url"]:
            return "/" + fields["url"].text.lstrip("/")
        path = re.sub(r"(?:^|/)_?index$", "", posixpath.splitext(name)[0])
        folder, _, last = path.rpartition("/")
        title = re.sub(r"[^\w\s./-]", "", fields["title"].plain)
        year, month, day = (*fields["date"].text[:10].split("-"), "", "")[:3]
        parts = {"slug": fields["slug"].text or title, "title": title, "year": year, "month": month, "day": day}
        parts |= {"section": name.partition("/")[0], "sections": folder}
        if folder and (pattern := self._pattern(name)):
            address = re.sub(r":(\w+)", lambda part: parts.get(part[1], last), pattern)
        else:
            address = f"{folder}/{fields['slug'].text or last}"
        return re.sub("//+", "/", re.sub(r"[\s-]+", "-", f"/{address}/".lower()))


def _item(item: Node) -> str:
    """A post held, an award or a skill, as a line of a list."""
    dates = item.first("date_start", "start", "date"), item.first("date_end", "end")
    years = "–".join(dict.fromkeys(date.text[:4] for date in dates if date.text))
    where = item.first("company", "company_name", "organization", "org", "awarder")
    facts = (item.first("title", "name", "position", "role").text, where.text, years)
    description = item.first("description", "content", "summary").text.replace("\n", "\n  ")
    return f"- {', '.join(filter(None, facts))}" + (f"\n\n  {description}" if description else "")


def _contact(details: Node) -> list[str]:
    address = ", ".join(part.text for _, part in details["address"].members() if part.text) or details["address"].text
    lines = (details["email"].text, details["phone"].text, address, details["directions"].text)
    return [f"- {line}" for line in (*lines, *details["office_hours"].texts) if line]


def _buttons(fields: Node) -> Iterator[str]:
    links = [(key[4:].capitalize(), value.text) for key, value in fields.members() if key.startswith("url_")]
    links += ((link.first("name", "label", "type").text, link["url"].text) for link in fields["links"])
    yield " · ".join(f"[{label or url}](<{url}>)" for label, url in links if url not in ("", "#"))


def _first_profile(params: Node) -> Copy:
    """Until 2019 the only person was described in the settings."""
    social = [(link["icon"].text, re.sub("^//", "https://", link["link"].text)) for link in params["social"]]
    contacts = Node(members.contacts([("email", params["email"].text), *social]))
    fields = {"name": params["name"].plain, "role": params["role"].plain, "photo": params["avatar"].text}
    content = front_matter.write(fields | {key: value.value for key, value in contacts.members()})
    return Copy("config.toml", f"people/{slugify(params['name'].plain) or 'owner'}.md", content)
