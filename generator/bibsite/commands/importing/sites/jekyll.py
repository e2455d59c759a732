"""A Jekyll site: al-folio, academicpages, Lab Website Template, or any other with jekyll-scholar."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from bibsite import readers
from bibsite.commands.importing import front_matter
from bibsite.commands.importing.plan import LeftOut
from bibsite.commands.importing.sites import rosters, samples
from bibsite.commands.importing.sites.contents import Contents, Copy, Text, menu_items, names_a_group, with_key
from bibsite.commands.importing.sites.repository import MARKDOWN, Document, Repository, stem
from bibsite.model import Record
from bibsite.readers import values
from bibsite.readers.formats.markdown import members
from bibsite.scanners.tree import NOTHING, Node
from bibsite.text.fold import digest, slugify

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title.html",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title.html",
}
_DATED = re.compile(r"(\d{4}-\d\d?-\d\d?)-(.*)")
_NEWS = ("posts", "news")
_WORKS = ("publications", "talks")
# These show off academicpages or serve its machinery, unless the owner has put them in the menu.
_THEME_PAGES = (
    "markdown",
    "terms",
    "sitemap",
    "non-menu-page",
    "archive-layout-with-content",
    "talkmap",
    "cv-json",
    "collection-archive",
)
_NO_PAGES = re.compile(r"(?:404|testbed|readme|licen[cs]e|changelog|contributing)\b", re.I)
_OWN_DATA = re.compile(rf"^(?!.*access).*(?:publi|papers|talks|news|{rosters.NAME.pattern})")
_MACHINERY = ("assets", "markdown_generator", "test", "tests")


def recognises(folder: Path) -> bool:
    if not any((folder / name).is_file() for name in ("_config.yml", "_config.yaml")):
        return False
    signs = ("_bibliography", "_publications", "_talks", "_members", "_data/citations.yaml", "_pages", "_posts")
    return any((folder / sign).exists() for sign in signs) or any(folder.glob("*/*.bib"))


def contents(repository: Repository) -> Contents:
    config = repository.data("_config")
    tool = _tool(repository, config)
    owner = " ".join(filter(None, (config[f"{part}_name"].plain for part in ("first", "middle", "last"))))
    if tool == "academicpages":
        owner = config["author"]["name"].plain or config["name"].plain
    owner = "" if samples.is_stock_name(owner) else owner
    title = next((title for title in (config["title"].plain, owner) if title and not samples.is_theme_blurb(title)), "")
    site = _Site(repository, config, is_lab=names_a_group(f"{title} {owner}"))
    menu = site.menu()
    texts = list(site.texts({address.strip("/") for _, address in menu}))
    host = config["url"].text.rstrip("/")
    urls = [f"{host}/{config['baseurl'].text.strip('/')}"] if host else []
    if "CNAME" in repository.files:
        urls += (f"https://{domain}" for domain in repository.text("CNAME").split()[:1])
    copies = [*site.bibliographies(), *site.records()]
    if not any(members.JEKYLL_MEMBER.search(copy.name) for copy in copies):
        copies += site.profiles(owner)
    sources = {copy.source for copy in copies}
    unread = (file for file in repository.under("_data") if _OWN_DATA.search(stem(file)) and file not in sources)
    site.left_out += (LeftOut(file, "only the site's own templates know what this data means") for file in unread)
    return Contents(
        tool=tool,
        title=title,
        description=" ".join(re.sub(r"<br ?/?>", ", ", config["description"].text).split()),
        urls=tuple(urls),
        language=site.language,
        owner=owner,
        copies=tuple(copies),
        texts=(*texts, *_projects(repository)),
        menu=menu,
        served=tuple((file, file) for file in repository.documents() if site.serves(file)),
        left_out=tuple(site.left_out),
    )


def _tool(repository: Repository, config: Node) -> str:
    if "_data/citations.yaml" in repository.files or repository.under("_cite"):
        return "Lab Website Template"
    if config["first_name"] or "_layouts/bib.liquid" in repository.files:
        return "al-folio"
    if config["author"].is_mapping and not config["scholar"]:
        return "academicpages"
    return "jekyll-scholar"


class _Site:
    def __init__(self, repository: Repository, config: Node, *, is_lab: bool) -> None:
        self.repository = repository
        self.files = repository.files
        self.config = config
        self.is_lab = is_lab
        self.language = config.first("default_lang", "lang", "locale").text
        self.left_out: list[LeftOut] = []
        named = config["collections"]
        self.collections = {"posts", *_WORKS, "news", *(named.value if named.is_mapping else named.texts)}
        self.documents = dict(self._documents())

    def _documents(self) -> Iterator[tuple[str, Document]]:
        """The pages, posts and items of collections that the site shows, but for people and works."""
        excluded = tuple(f"{name.strip('/')}/" for name in (*self.config["exclude"].texts, *_MACHINERY))
        for file in self.files:
            top, collection = file.partition("/")[0], self._collection(file)
            is_shown = collection or top == "_pages" or not top.startswith("_")
            if not is_shown or collection in _WORKS or members.JEKYLL_MEMBER.search(file):
                continue
            if f"{file}/".startswith(excluded) or _NO_PAGES.match(posixpath.basename(file)):
                continue
            has_suffix = file.lower().endswith((*MARKDOWN, ".html")) or (collection and "." not in file)
            if not has_suffix or not (document := self.repository.document(file)):
                continue
            if self._is_translation(file):
                self.left_out.append(LeftOut(file, "a site has one language"))
            elif values.flag(document.fields["published"]) is False:
                self.left_out.append(LeftOut(file, "not published"))
            else:
                yield file, document

    def serves(self, file: str) -> bool:
        """Whether Jekyll copied this file to the same path in the site."""
        patterns = (name.strip("/") for name in self.config["exclude"].texts)
        is_excluded = any(fnmatchcase(file, pattern) or fnmatchcase(file, f"{pattern}/*") for pattern in patterns)
        return not is_excluded and "/_" not in f"/{file}"

    def _collection(self, file: str) -> str:
        if "_posts/" in file and not file.startswith("_") and file.count("/") > 1:  # as in blog/_posts/
            return "posts"
        top, slash, _ = file.partition("/")
        return top[1:] if slash and top.startswith("_") and top[1:] in self.collections else ""

    def _language(self, file: str) -> str:
        return next((part for part in file.split("/") if part in self.config["languages"].texts), "")

    def _is_translation(self, file: str) -> bool:
        language = self._language(file)
        return language not in ("", self.language) and file.replace(f"/{language}/", f"/{self.language}/") in self.files

    def address(self, file: str, fields: Node) -> str:
        """Where Jekyll put the file's page."""
        collection, language = self._collection(file), self._language(file)
        style = self.config["permalink"].text or "date"
        style = _STYLES.get(style, style)
        ending = "/" if style.endswith("/") else ".html"
        path = posixpath.splitext(file.partition("/")[2] if collection else file)[0]
        if language:
            path = path.replace(f"{language}/", "", 1)
        if collection:
            pattern = self.config["collections"][collection]["permalink"].text
            pattern = pattern or (style if collection == "posts" else f"/:collection/:path{ending}")
        else:
            pattern = "/" + path.removesuffix("index") if stem(file) == "index" else f"/{path}{ending}"
        dated = _DATED.fullmatch(stem(file))
        name = fields["slug"].text or (dated[2] if dated else stem(file))
        year, month, day = (*re.findall(r"\d+", _date(file, fields)), "", "", "")[:3]
        categories = fields.first("categories", "category")
        parts = {
            "collection": collection, "path": path, "name": slugify(stem(file), 200), "slug": slugify(name, 200),
            "title": name.replace(" ", "-"), "year": year, "month": month.zfill(2), "day": day.zfill(2),
            "categories": "/".join(categories.texts if categories.is_list else categories.text.split()).lower(),
            "output_ext": ".html",
        }  # fmt: skip
        address = re.sub(
            r":(output_ext|[a-z]+)", lambda part: parts.get(part[1], ""), fields["permalink"].text or pattern
        )
        return re.sub("//+", "/", f"/{'' if language == self.language else language}/{address}")

    def menu(self) -> tuple[tuple[str, str], ...]:
        listed = self.repository.data("_data/navigation", "_data/menus", "_data/menu", "_data/nav")
        items = list(menu_items(listed or self.config["navigation"]))
        flagged = [(file, fields) for file, (fields, _) in self.documents.items() if _is_in_menu(fields)]
        for file, fields in sorted(flagged, key=lambda page: _number(page[1]["nav_order"] or page[1]["nav"]["order"])):
            items += (
                menu_items(fields["children"])
                if fields["children"]
                else [(fields["title"].plain, self.address(file, fields))]
            )
        return tuple(items)

    def texts(self, in_menu: set[str]) -> Iterator[Text]:
        for file, (fields, body) in self.documents.items():
            address, collection = self.address(file, fields), self._collection(file)
            if stem(file) in _THEME_PAGES and file.startswith("_pages/") and address.strip("/") not in in_menu:
                self.left_out.append(LeftOut(file, samples.REASON))
                continue
            if address.lower().endswith(".pdf"):  # a page that only puts a file in the menu
                continue
            if fields["layout"].text == "cv" and not body.strip():
                self.left_out.append(LeftOut(f"the CV that {file} makes from data", "write it as a page"))
            link = fields.first("redirect", "redirect_to", "link").text
            listed = re.findall(r"""\bsite\.(\w+)|\bdata=["'](\w+)""", body)
            yield Text(
                source=file,
                address=address,
                title="" if values.flag(fields["inline"]) else fields["title"].plain,
                body=self._heading_of_lab(fields) + body + self._shown_by_layout(fields),
                is_news=collection in _NEWS,
                date=_date(file, fields),
                summary=fields.first("description", "excerpt", "short_desc", "summary").text,
                image=fields.first("img", "image", "thumbnail").text,
                link=link,
                redirects=fields["redirect_from"].texts,
                labels=(*fields["categories"].texts, *fields["tags"].texts),
                collection="" if collection in _NEWS else collection,
                category=fields["category"].plain,
                lists=tuple(dict.fromkeys(n for pair in listed for n in pair if n in (*self.collections, "projects"))),
                categories=fields["display_categories"].plains,
                position=_number(fields.first("importance", "order")),
            )

    def _heading_of_lab(self, fields: Node) -> str:
        """al-folio's subtitle and picture are the owner's on a personal site, and the lab's on a lab's."""
        if not self.is_lab or fields["layout"].text != "about":
            return ""
        subtitle, image = fields["subtitle"].text, fields["profile"]["image"].text
        has_image = f"assets/img/{image}" in self.files
        parts = ("" if samples.is_theme_blurb(subtitle) else subtitle, f"![](<{image}>)" if has_image else "")
        return "".join(f"{part}\n\n" for part in parts if part)

    def _shown_by_layout(self, fields: Node) -> str:
        """What al-folio's layouts add to a page from its front matter."""
        parts = [f"[{fields['title'].plain} (PDF)](<{fields['cv_pdf'].text}>)"] if fields["cv_pdf"] else []
        for person in fields["profiles"]:
            file = f"_pages/{person['content'].text}"
            if file in self.files and not samples.is_sample_text(
                Text(source=file, address="/", body=self.repository.text(file))
            ):
                parts += f"![](<{person['image'].text}>)", person["more_info"].text, self.repository.text(file)
        return "".join(f"\n\n{part}" for part in parts)

    def records(self) -> Iterator[Copy]:
        roles = self.repository.data("_data/types")
        for file in self.files:
            if file == "_data/citations.yaml":
                yield Copy(file, "citations.yaml", self.repository.content(file))
            elif members.JEKYLL_MEMBER.search(file) and file.startswith("_") and not self._is_translation(file):
                yield Copy(file, file, self._member(file, roles))
            elif self._collection(file) in _WORKS and file.lower().endswith((*MARKDOWN, ".html")):
                content, document = self.repository.content(file), self.repository.document(file)
                if document and not document.fields["permalink"]:
                    content = with_key(content, "permalink", self.address(file, document.fields))
                yield Copy(file, re.sub(r"\.html$", ".md", file), content)

    def _member(self, file: str, roles: Node) -> bytes:
        """Lab Website Template looks up the words for a member's role."""
        content = self.repository.content(file)
        document = self.repository.document(file) if roles else None
        if not document or "description" in dict(document.fields.members()):
            return content
        worded = roles[document.fields["role"].text]["description"].plain
        return with_key(content, "description", worded) if worded else content

    def bibliographies(self) -> Iterator[Copy]:
        scholar = self.config["scholar"]
        folder = posixpath.normpath(scholar["source"].text or "_bibliography").strip("/")
        files = [file for file in self.files if "/" not in file] if folder == "." else self.repository.under(folder)
        for file in (file for file in files if file.lower().endswith((".bib", ".bibtex"))):
            copy = Copy(file, file.removeprefix(f"{folder}/"), self.repository.content(file))
            yield copy
            yield from self._details(copy, scholar)

    def _details(self, bibliography: Copy, scholar: Node) -> Iterator[Copy]:
        """jekyll-scholar gives a work a page and a PDF by its key, which a correction now has to say."""
        layout = scholar["details_layout"].text or "bibtex.html"
        has_pages = f"_layouts/{layout}" in self.files
        papers = posixpath.normpath(scholar["repository"].text).strip("/")
        if not has_pages and not scholar["repository"]:
            return
        pattern = scholar["details_permalink"].text or "/:details_dir/:key:extension"
        is_pretty = _STYLES.get(self.config["permalink"].text, self.config["permalink"].text).endswith("/")
        pattern = pattern.replace(":details_dir", scholar["details_dir"].text or "bibliography")
        pattern = pattern.replace(":extension", "/" if is_pretty else ".html")
        for record in readers.read_bytes(bibliography.name, bibliography.content):
            if isinstance(record, Record) and record.key and not samples.sample_works([record], "al-folio", ()):
                address = pattern.replace(":key", re.sub(r"[:\s]+", "_", record.key)).replace(":doi", record.doi)
                files = {"pdf": f"{papers}/{record.key}.pdf", "slides": f"{papers}/{record.key}.slides.pdf"}
                fields = {kind: file for kind, file in files.items() if file in self.files}
                if fields or has_pages:
                    content = front_matter.write(
                        {"key": record.key, **fields, "aliases": [address] if has_pages else []}
                    )
                    yield Copy(bibliography.source, f"details/{slugify(record.key, 100)}.md", content)

    def profiles(self, owner: str) -> Iterator[Copy]:
        """The people in `_data/`, and the owner. Of two entries with one name, the first counts."""
        people: dict[str, tuple[str, rosters.Fields, str]] = {}
        for file, fields, biography in rosters.people(self.repository):
            people.setdefault(fields["name"], (file, fields, biography))
        if " " in owner and not names_a_group(owner):  # one word is a group's name too
            file, fields, biography = people.get(owner, ("_config.yml", {}, ""))
            own = self._owner(owner)
            links = [*fields.get("links", ()), *own["links"]]
            people[owner] = (
                file,
                own | {key: value for key, value in fields.items() if value} | {"links": links},
                biography,
            )
        taken = set()
        for name, (file, fields, biography) in people.items():
            slug = slugify(name) or digest(name)
            slug = f"{slug}-{digest(name)}" if slug in taken else slug
            taken.add(slug)
            body = f"{biography}\n".encode(errors="replace") if biography else b""
            yield Copy(file, f"people/{slug}.md", front_matter.write(fields) + body)

    def _owner(self, owner: str) -> rosters.Fields:
        """These themes spread what they know of the owner over the settings and the front page."""
        fronts = (page.fields for file, page in self.documents.items() if self.address(file, page.fields) == "/")
        about = NOTHING if self.is_lab else next(fronts, NOTHING)
        author = self.config["author"]
        handles = [(key, value) for key, value in self.config.members() if re.search("_(?:user|id$|profile|url$)", key)]
        known = [*author.members(), *self.repository.data("_data/socials").members(), *handles]
        written = [(key, value.text) for key, value in (*known, ("email", self.config["email"]))]
        contacts = members.contacts([pair for pair in written if not samples.is_stock_address(pair[1])])
        role = Node(re.sub(r"\s*(?:<br ?/?>\s*)+", "; ", about["subtitle"].text or author["bio"].text)).plain
        scholar = self.config["scholar"]
        spellings = [
            f"{f}, {g}" for f in scholar["last_name"].plains if owner.endswith(f) for g in scholar["first_name"].plains
        ]
        return {
            "name": owner,
            "names": spellings,
            "role": "" if samples.is_theme_blurb(role) else role,
            "affiliation": author["employer"].plain,
            "photo": about["profile"]["image"].text or author["avatar"].text,
            **contacts,
        }


def _projects(repository: Repository) -> Iterator[Text]:
    """Lab Website Template keeps its projects in one list."""
    for position, project in enumerate(repository.data("_data/projects")):
        yield Text(
            source=f"_data/projects.yaml ({project['title'].plain})",
            address="",
            title=project["title"].plain,
            summary=project["subtitle" if samples.is_filler(project["description"].text) else "description"].text,
            body=project["description"].text,
            link=project["link"].text,
            collection="projects",
            position=position,
        )


def _is_in_menu(fields: Node) -> bool:
    return bool(values.flag(fields["nav"]) or fields["nav"].is_mapping)


def _date(file: str, fields: Node) -> str:
    dated = re.match(r"\d{4}-\d\d?-\d\d?", fields["date"].text) or re.match(r"\d{4}-\d\d?-\d\d?", stem(file))
    return dated[0] if dated else fields["date"].text


def _number(written: Node) -> int:
    return int(written.text) if re.fullmatch(r"-?[0-9]{1,9}", written.text) else 0
