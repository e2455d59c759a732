"""The frozen values that the stages hand to one another. They refer to each other by slug, never by pointer."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from bibsite import addresses
from bibsite.answers import FORMAT, Answer
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.names import Credit, Name
from bibsite.problems import Place
from bibsite.text import NO_TEXT, Text

LinkKind = Literal[
    "pdf", "code", "data", "slides", "poster", "video", "supplement", "html", "website", "blog", "preview", "other"
]
CSL_TYPES = frozenset(
    "article article-journal article-magazine article-newspaper bill book broadcast chapter classic collection dataset "
    "document entry entry-dictionary entry-encyclopedia event figure graphic hearing interview legal_case legislation "
    "manuscript map motion_picture musical_score pamphlet paper-conference patent performance periodical "
    "personal_communication post post-weblog regulation report review review-book software song speech standard "
    "thesis treaty webpage".split()
)
_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".avif", ".heic", ".tif", ".tiff", ".bmp")
REVIEWED_AUTHOR = ("reviewed author", "reviewed-author")  # a contributor's role, and CSL's spelling of it
CREDIT_FIELDS = ("authors", "editors", "translators", "contributors")  # of a `Description`


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, hashable and free of cycles, so the garbage collector can pass it by."""


class Link(Value, frozen=True):
    """A web address, or a file that the record attaches.

    A reader puts whatever the record says in `url`. If that is no web address, it moves to `written` and the file is
    looked for: then `file` is its path in the records folder and `url` its address in the site, or `url` is empty.
    """

    kind: LinkKind
    url: str
    label: str = ""
    written: str = ""
    file: str = ""

    def href(self, root: str) -> str:
        return root + self.url if self.file else self.url

    @property
    def is_picture(self) -> bool:
        """Whether it is an attached image that pages show, and that is made of pixels."""
        return self.kind == "preview" and self.file.lower().endswith(_PICTURE_SUFFIXES)


class Prose(Value, frozen=True):
    """The owner's Markdown as clean HTML. Links into the site start with `ROOT`."""

    ROOT = "bibsite:"
    SUFFIXES = (".md", ".markdown")

    html: str = ""
    files: tuple[Link, ...] = ()  # the images and files that it refers to
    place: Place | None = None  # where it is written, if it has links or citations to follow
    cited: tuple[str, ...] = ()  # the slugs of the works that it cites or links to

    def __bool__(self) -> bool:
        return bool(self.html)

    def at(self, root: str) -> str:
        """The HTML for a page from which `root` leads to the top of the site."""
        return self.html.replace(f'href="{self.ROOT}', f'href="{root}').replace(f'src="{self.ROOT}', f'src="{root}')


NO_PROSE = Prose()


class Relation(Value, frozen=True):
    """This work stands in relation `kind` to `target`."""

    kind: str  # DataCite's relation type in lower case, such as "isversionof"; also "haspreprint" and "ispreprintof"
    target: Identifier


class Connection(Value, frozen=True, array_like=True):
    """A record points to another work, which may be listed too. `connections.py` has the kinds and the targets."""

    kind: str
    target: str


class Child(Value, frozen=True):
    """A note or a linked address that Zotero keeps with an item. It is private unless the settings publish a tag."""

    tags: tuple[str, ...]
    note: str = ""  # HTML
    url: str = ""
    title: str = ""


class Linked(Value, frozen=True):
    """The listed works to which a work has links of one of `connections.KINDS`."""

    kind: str
    slugs: tuple[str, ...]


class Grant(Value, frozen=True):
    name: str = ""
    funder: str = ""
    number: str = ""
    id: str = ""  # unique across funders: a repository's grant id, or an award's URI


class Unit(Value, frozen=True):
    """An institute, department or other part of an organisation."""

    name: str
    short: str = ""
    id: str = ""


class Licence(Value, frozen=True):
    name: str = ""
    url: str = ""


class CitationCount(Value, frozen=True):
    """How often a work has been cited, by whose count and as of when."""

    count: int
    source: str
    date: Date


class Description(Value, frozen=True):
    """What can be said of a publication. Names follow CSL where it has one."""

    type: str = ""  # a CSL type; "article" is a preprint. A record may leave it empty; a work then has "document".
    genre: str = ""  # "Poster", "PhD thesis"
    title: Text = NO_TEXT  # with any subtitle after ": "
    authors: tuple[Credit, ...] = ()
    more_authors: bool = False  # the list ended in "others" or "et al."
    editors: tuple[Credit, ...] = ()
    translators: tuple[Credit, ...] = ()
    contributors: tuple[Credit, ...] = ()  # supervisors and the like, each with a role
    issued: Date | None = None
    status: str = ""  # "forthcoming", "in press"

    container_title: str = ""  # the journal, proceedings or book that holds it
    container_short: str = ""  # its abbreviation
    series: str = ""
    series_number: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""  # "3-9", or an article number
    page_count: str = ""
    chapter: str = ""
    number: str = ""  # of a report, patent or standard
    edition: str = ""
    version: str = ""
    publisher: str = ""  # also a thesis's university and a report's institution
    publisher_place: str = ""
    event_title: str = ""
    event_place: str = ""
    event_date: Date | None = None
    original_title: Text = NO_TEXT
    original_date: Date | None = None

    abstract: Text = NO_TEXT
    note: Text = NO_TEXT  # a public bibliographic note
    keywords: tuple[str, ...] = ()
    language: str = ""  # a BCP 47 tag where the language is known, else as written

    identifiers: tuple[Identifier, ...] = ()  # the work's own, never its host's or a cited work's
    isbns: tuple[str, ...] = ()
    issns: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()
    url: str = ""  # the record's own link
    links: tuple[Link, ...] = ()
    licence: Licence | None = None
    open_access: bool | None = None

    grants: tuple[Grant, ...] = ()
    units: tuple[Unit, ...] = ()
    collections: tuple[str, ...] = ()  # JabRef groups and Zotero collections; "Parent/Child" when nested
    reporting_year: int | None = None

    award: str = ""
    award_note: Text = NO_TEXT
    selected: bool | None = None
    hidden: bool | None = None
    body: Prose = NO_PROSE  # the owner's note
    custom: tuple[tuple[str, str], ...] = ()  # fields with no meaning to bibsite: for groups, templates and `export`
    annotations: tuple[tuple[str, Text], ...] = ()  # private or custom fields that the settings publish
    retracted: bool | None = None  # False for a notice of retraction, and by the owner's word
    article_number: str = ""  # `pages` repeats it, unless the article has pages too
    reviewed_title: Text = NO_TEXT  # of the work under review, whose authors are among the contributors
    below_doctorate: bool = False  # the record says so of a thesis whose genre is in its own words
    sort_names: tuple[Name, ...] = ()  # BibLaTeX's `sortname`: it is filed under these, in place of its authors
    sort_title: str = ""
    programmes: tuple[str, ...] = ()  # the research programmes under which an institution reports it
    topics: tuple[str, ...] = ()  # of those programmes
    as_typed: str = ""  # a whole reference, for lists to show while its division into these fields is unsure

    def identifier(self, scheme: str) -> str:
        for found in self.identifiers:
            if found.scheme == scheme:
                return found.value
        return ""

    @property
    def doi(self) -> str:
        return self.identifier("doi")

    @property
    def handle(self) -> str:
        return self.identifier("handle")

    @property
    def arxiv(self) -> str:
        """The number of this preprint, or of this published work's preprint."""
        return self.identifier("arxiv") or next(
            (r.target.value for r in self.relations if r.kind == "haspreprint" and r.target.scheme == "arxiv"), ""
        )

    @property
    def year(self) -> int | None:
        return self.issued.year if self.issued else None

    @property
    def venue(self) -> str:
        return self.container_title or self.event_title

    def link(self, kind: LinkKind) -> Link | None:
        return next((link for link in self.links if link.kind == kind and link.url), None)


class Ruling(Value, frozen=True):
    """What the owner's Markdown says about identity. Works are named by an identifier or a record's key."""

    key: str = ""  # the record that this one corrects
    same_as: tuple[str, ...] = ()
    distinct_from: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # old addresses, as written
    cleared: tuple[str, ...] = ()  # the keys of front matter whose values an answer takes away


# Whether people cite a record by its key. Some formats hold such keys or a database's numbers, as their producer likes.
KeyCited = Literal["yes", "maybe", "no"]


class Record(Description, frozen=True, kw_only=True, tag_field="_"):
    """What one source says of one publication. Every format's quirks end here."""

    place: Place
    format: str  # "bibtex", "ris", "datacite"; docs/formats.md lists them
    key: str = ""  # the record's own id
    key_cited: KeyCited = "no"
    authority: int = 0  # of its kind of source; the higher wins a tie between values
    bundled: bool = False  # its folder holds its work's other files: a `cite.bib`, a PDF, an image
    skips_authors: bool = False  # a list that is cut short may leave out the first authors too
    other_keys: tuple[str, ...] = ()  # BibLaTeX's `ids`
    old_addresses: tuple[str, ...] = ()  # its pages on the site that it was moved from
    ruling: Ruling | None = None  # on the owner's Markdown, and only there
    private: tuple[tuple[str, str], ...] = ()  # by lower-case field name; a `Work` has no place for these
    unread: tuple[str, ...] = ()  # the names of the fields that its reader passed over, where they are not in `custom`
    # Merging never looks at these three.
    connections: tuple[Connection, ...] = ()
    uri: str = ""  # by which the other records of its library point to it
    children: tuple[Child, ...] = ()  # those that have tags


class Source(Value, frozen=True):
    """One of the records behind a work."""

    place: Place
    format: str
    key: str = ""
    fields: tuple[str, ...] = ()  # the `Description` fields that it gave; empty when it is the only record
    reason: str = ""  # why it is one work with the others, among the interface words' `reasons`

    @property
    def by_owner(self) -> bool:
        """Whether it is the owner's own Markdown or answer, which may be only a correction."""
        return self.format in ("markdown", FORMAT)


class Version(Value, frozen=True):
    """Another version of a work."""

    slug: str
    kind: Literal["preprint", "published", "version"]
    label: str = ""  # its venue or version number
    year: int | None = None

    @property
    def address(self) -> str:
        return addresses.work(self.slug)


class Work(Description, frozen=True, kw_only=True):
    """The merged records of one publication."""

    slug: str
    key: str  # its citation key, unique in the bibliography
    other_keys: tuple[str, ...] = ()  # the other BibTeX keys under which the owner may have cited it
    former_slugs: tuple[str, ...] = ()  # these lead here too; one that several works claim lists them
    aliases: tuple[str, ...] = ()  # old addresses from the owner, as written
    overruled: tuple[Description, ...] = ()  # the names, venues, dates and types that gave way, but had addresses
    renamed_keywords: tuple[tuple[str, str], ...] = ()  # each former keyword, and what it is now
    former_people: tuple[str, ...] = ()  # the slugs of overruled names that fit none of its people; they lead here
    sources: tuple[Source, ...] = ()
    versions: tuple[Version, ...] = ()  # the others, the published or newest first
    superseded: bool = False  # lists show `versions[0]` in its place
    groups: tuple[str, ...] = ()  # slugs, with those of enclosing groups
    outside_tenure: bool = False  # the settings keep it off the group's lists: no author was a member at the time
    citations: CitationCount | None = None  # from `sync`'s look-up, unless the settings leave counts off
    free_copy: str = ""  # the web address of one that the look-up knows, if the work has no PDF
    other_custom: tuple[tuple[str, str], ...] = ()  # its other records' values of `custom` fields, for groups
    linked: tuple[Linked, ...] = ()

    @property
    def address(self) -> str:
        return addresses.work(self.slug)


class Profile(Value, frozen=True, kw_only=True, tag_field="_"):
    """A member of the group, from a file in `people/`."""

    place: Place
    name: Name
    names: tuple[Name, ...] = ()  # other spellings
    orcid: str = ""
    role: str = ""
    photo: Link | None = None
    links: tuple[Link, ...] = ()
    biography: Prose = NO_PROSE
    since: Date | None = None  # `from` in the file
    until: Date | None = None
    works: tuple[str, ...] = ()  # claimed, by identifier or key
    not_works: tuple[str, ...] = ()  # disowned
    member: bool = True  # false for a profile that only says which names and works are one person's
    section: str = ""  # its heading on the people page
    order: int | None = None
    affiliations: tuple[str, ...] = ()
    interests: tuple[str, ...] = ()
    alumni: bool | None = None  # the owner's word, which outranks `until`
    aliases: tuple[str, ...] = ()  # old addresses, as written


class Join(Value, frozen=True, order=True):
    """Why two names that do not say the same were taken for one person's."""

    shorter: Name
    fuller: Name
    rule: str  # a clause that can follow "because"


class Person(Value, frozen=True, kw_only=True):
    """The credits that are one human or organisation. Each of them carries this slug."""

    slug: str
    name: Name
    spellings: tuple[Name, ...] = ()  # the others
    former_slugs: tuple[str, ...] = ()  # these lead here too; one that several people claim lists them
    orcid: str = ""
    affiliations: tuple[str, ...] = ()  # the most recent first
    profile: Profile | None = None
    joins: tuple[Join, ...] = ()

    @property
    def address(self) -> str:
        return addresses.person(self.slug)


class Essay(Value, frozen=True, kw_only=True, tag_field="_"):
    """A page of the owner's, from a file in `pages/`. The slug "index" introduces the front page."""

    place: Place
    slug: str
    title: str
    body: Prose
    order: int = 0  # its position in the menu
    group: str = ""  # names the group that it introduces, in place of being a page
    in_menu: bool = True
    aliases: tuple[str, ...] = ()  # old addresses, as written
    references: bool = False  # it ends with a list of the works that it cites

    @property
    def address(self) -> str:
        return addresses.own_page(self.slug)


class NewsItem(Value, frozen=True, kw_only=True, tag_field="_"):
    """A dated text, from a file in `news/`."""

    place: Place
    slug: str
    date: Date
    body: Prose
    headline: str = ""  # a short notice has none
    summary: str = ""
    image: Link | None = None
    aliases: tuple[str, ...] = ()
    references: bool = False

    @property
    def address(self) -> str:
        return addresses.news_item(self.slug)


class Group(Value, frozen=True, kw_only=True):
    """A department, project, grant or topic: one value of a grouping."""

    slug: str  # unique across groupings
    name: str
    grouping: str  # the grouping's slug: "units", "grants", or one of the owner's
    grouping_name: str = ""  # empty for units and grants, whose names are interface words
    parent: str = ""  # the enclosing group's slug
    introduction: Prose = NO_PROSE
    former_slugs: tuple[str, ...] = ()  # these lead here too; one that several groups claim lists them
    names: tuple[str, ...] = ()  # the other names and ids that it answers to

    @property
    def address(self) -> str:
        return addresses.group(self.slug)


class Finding(Value, frozen=True, kw_only=True):
    """What `sync`'s look-up found of one DOI. DOIs are in lower case."""

    doi: str
    id: str  # the service's own, by which it names the works that another cites
    citations: CitationCount | None
    retracted: bool = False
    free_copy: str = ""
    cites: tuple[str, ...] = ()  # the DOIs of other works in the bibliography


class Library(Value, frozen=True, kw_only=True):
    """All that was read from the records folder, in the order of files and lines."""

    files: int
    records: tuple[Record, ...]
    profiles: tuple[Profile, ...] = ()
    essays: tuple[Essay, ...] = ()
    findings: tuple[Finding, ...] = ()
    news: tuple[NewsItem, ...] = ()
    answers: tuple[Answer, ...] = ()
    pdf_texts: dict[str, str] = {}  # the words of attached PDFs, by `Link.file`, if the search is to cover them
    documents: tuple[str, ...] = ()  # the files in `reading.publish_folder`

    @property
    def record_count(self) -> int:
        """Without the records that stand for answers, which describe no work of their own."""
        return sum(record.format != FORMAT for record in self.records)


class Bibliography(Value, frozen=True, kw_only=True):
    """All that a site or an export shows."""

    works: tuple[Work, ...]  # the newest first, without the hidden ones
    persons: tuple[Person, ...]  # A to Z
    groups: tuple[Group, ...] = ()
    essays: tuple[Essay, ...] = ()
    news: tuple[NewsItem, ...] = ()  # the newest first
    pdf_texts: dict[str, str] = {}  # as in the `Library`
    documents: tuple[str, ...] = ()  # likewise

    def texts(self) -> Iterator[Prose]:
        """All that the owner wrote in Markdown."""
        yield from (work.body for work in self.works if work.body.html)
        yield from (person.profile.biography for person in self.persons if person.profile)
        yield from (group.introduction for group in self.groups)
        yield from (essay.body for essay in self.essays)
        yield from (item.body for item in self.news)
