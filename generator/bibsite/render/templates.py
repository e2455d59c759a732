"""The Jinja environment of one build."""

import traceback
from collections.abc import Iterable
from contextlib import suppress
from types import SimpleNamespace

import jinja2
from markupsafe import Markup, escape
from msgspec.structs import replace

from bibsite import addresses, languages
from bibsite.pages import Frame
from bibsite.pages.entries import Packed, Unfolded, unpack
from bibsite.pages.lists import Section
from bibsite.problems import Refusal
from bibsite.render import plugged
from bibsite.render.citations import Citation
from bibsite.render.downloads import Formats
from bibsite.render.filters import GAP, Filters, by_name
from bibsite.render.jinja import Compiled, Environment
from bibsite.render.themes import BUILT_IN, Theme
from bibsite.render.words import fill, site_title

_ROOT = "\0"  # stands for the way to the top of the site in what several pages share; no record's text can hold it
_MOST_REMEMBERED = 110_000  # entries, at about 1.3 KB each
_TEMPLATE = "template:"  # starts a template's file name in a traceback
_ADDRESSES = SimpleNamespace(
    front=addresses.FRONT,
    feed=addresses.FEED,
    work=addresses.work,
    person=addresses.person,
    group=addresses.group,
    page=addresses.own_page,
    directory=addresses.directory,
    download=addresses.download,
    asset=addresses.asset,
)


class _Table(dict[str, str]):
    """Words as attributes too, so that `words.search.clear` is the word and not the method of a `dict`."""

    def __init__(self, words: dict[str, str]) -> None:
        super().__init__(words)
        vars(self).update(words)


class Templates:
    def __init__(self, frame: Frame, theme: Theme, compiled: dict[str, bytes]) -> None:
        self.frame = frame = replace(frame, title=site_title(frame.title, theme.words))
        self.theme = theme
        self.words = SimpleNamespace(**{k: v if isinstance(v, str) else _Table(v) for k, v in theme.words.items()})
        self.filters = Filters(frame, theme, self.words)
        # The citations of the batch in hand, by slug. A work's page and its block share the formats.
        self.formats: dict[str, Formats] = {}
        self.references: dict[str, list[Citation]] = {}
        self._entries: dict[bytes, bytes] = {}  # UTF-8 takes half the memory of most strings
        self._shared: dict[tuple[str, str, str], Markup] = {}
        self._loaded: dict[str, jinja2.Template] = {}
        self._environment = Environment(
            loader=jinja2.FunctionLoader(self._source),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=Compiled(compiled),
            optimized=False,  # folding constants slows start-up, and these templates have none to fold
        )
        self._environment.filters |= by_name(self.filters)
        self._environment.filters |= {"entries": self.entries, "listed": self.listed, "shared": self.shared}
        plugged.add_filters(self._environment)
        self._environment.globals |= {
            "site": frame,
            "addresses": _ADDRESSES,
            "words": self.words,
            "logo": theme.logo,
            "assets": frozenset(theme.assets),
            "direction": "rtl" if languages.is_right_to_left(frame.language) else "ltr",
        }

    def compile(self) -> None:
        """Do now what the first pages would otherwise wait for. A fault is reported when its template is used."""
        for name in self.theme.templates:
            if not name.startswith(BUILT_IN):
                with suppress(jinja2.TemplateError):
                    self._environment.get_template(name)

    def render(self, name: str, variables: dict[str, object]) -> str:
        try:
            if name not in self._loaded:
                self._loaded[name] = self._environment.get_template(name)
            return self._loaded[name].render(variables)
        except Refusal:
            raise
        except Exception as fault:  # a template can raise anything
            raise Refusal(self._message(name, fault)) from fault

    def entries(self, entries: Iterable[Packed], root: str) -> Markup:
        """The `<li>` of each, for a page from which `root` leads to the top of the site."""
        return Markup(self._items(entries, root))

    def listed(self, section: Section, root: str) -> Markup:
        """A section's entries in their `<ul>`, or in an `<ol>` if they have numbers."""
        items = self._items(section.entries, root)
        if section.start:
            return Markup(f'<ol class="entries" reversed start="{section.start}">\n{items}\n</ol>')
        return Markup(f'<ul class="entries">\n{items}\n</ul>')

    def shared(self, name: str, root: str, section: str = "") -> Markup:
        """A part that is the same on many pages, and so is rendered once."""
        key = name, root, section
        if key not in self._shared:
            self._shared[key] = Markup(self.render(name, {"root": root, "section": section}))
        return self._shared[key]

    def _items(self, entries: Iterable[Packed], root: str) -> str:
        known = self._entries
        items = []
        for entry in entries:
            html = known.get(entry.msgpack) or self._entry(entry.msgpack)
            items.append(self._unfolded(html.decode(), entry.unfolded).encode() if entry.unfolded else html)
        return b"\n".join(items).replace(_ROOT.encode(), root.encode()).decode()

    def _entry(self, entry: bytes) -> bytes:
        if len(self._entries) >= _MOST_REMEMBERED:
            self._entries.clear()
        html = self._entries[entry] = self.render("entry.html", {"entry": unpack(entry), "root": _ROOT}).encode()
        return html

    def _unfolded(self, html: str, unfolded: Unfolded) -> str:
        """The shared HTML with one more name, which is far quicker than rendering it for each of a thousand authors."""
        name = unfolded.byline.name
        if self.frame.settings.entries == "full":
            reference, end, rest = html.partition("</a></p>")
            if not end or escape(name.family) in reference:
                return html
            return f"{reference} {escape(fill(self.words.with_names, names=name))}{end}{rest}"
        *before, rest = html.split(GAP, unfolded.gap + 1)
        if len(before) <= unfolded.gap:  # the owner's template writes names in its own way
            return html
        shown = f"{self.filters.names([unfolded.byline], _ROOT)}{self.filters.comma(name)}"
        return f"{GAP.join(before)}{shown}{GAP * unfolded.before_gap}{rest}"

    def _source(self, name: str) -> tuple[str, str, None] | None:
        source = self.theme.templates.get(name)
        return None if source is None else (source, _TEMPLATE + name, None)

    def _message(self, name: str, fault: Exception) -> str:
        """The fault is put down to the innermost of the owner's templates that was running."""
        frames = traceback.extract_tb(fault.__traceback__)
        places = [(f.filename.removeprefix(_TEMPLATE), f.lineno) for f in frames if f.filename.startswith(_TEMPLATE)]
        sources = self.theme.templates
        own = [(n, line) for n, line in places if sources[n] != sources.get(BUILT_IN + n.removeprefix(BUILT_IN))]
        name, line = (own or places or [(name, 1)])[-1]
        if isinstance(fault, RecursionError):
            what = f'this template includes or extends itself; the built-in one is "{BUILT_IN}{name}"'
        elif isinstance(fault, jinja2.TemplateNotFound):
            what = f"there is no template {fault.name!r}; correct the name"
        else:
            said = fault.message if isinstance(fault, jinja2.TemplateError) else f"{type(fault).__name__}: {fault}"
            what = f"{' '.join(str(said).split()).rstrip('.')}; correct the template"
        return f"{self.theme.folder}/{name.removeprefix(BUILT_IN)}:{line}: error: {what}"
