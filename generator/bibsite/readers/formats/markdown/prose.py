"""Markdown to HTML that is safe to put in a page. The libraries are slow to load, so import this module on use."""

import re
from functools import cache
from html import unescape
from itertools import accumulate
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import markdown
import nh3
from markdown.extensions import def_list, fenced_code, footnotes, tables, toc
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

from bibsite import identifiers, limits
from bibsite.model import Prose
from bibsite.readers.formats.markdown import github
from bibsite.text import MATH, Text, markup, printable, squeeze, write

_TAGS = set(
    "a abbr b blockquote br caption cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img "
    "ins kbd li mark ol p pre q s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul".split()
)
_ATTRIBUTES = {
    "*": {"id", "lang", "title"},
    "a": {"href"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan", "scope"},
}
# Keeps a heading such as "Search" from taking an id that the page around it uses.
_ID_PREFIX = "text-"
_FORMULA = rf"(?<!\\)\$\$((?>[^$\\]|\\.)++)\$\$|{markup.DOLLAR_MATH.pattern}"
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:")
_FORMULA_SPAN = re.compile(r'<span class="(math|display-math)">([^<]*)</span>')
_LINK_OR_IMAGE = re.compile(r'<(a|/a|img)((?: [\w-]+="[^"]*")*)>')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_NAMED_ANCHOR = re.compile(r"(<a(?: [^<>]{0,300}?)? )name=")
_HEADING = re.compile(r'<(/?)h([1-5])(?=>| [\w-]+=")')
_LINE_MARKERS = re.compile(r"(?m)^ *+(?>> *+|(?:[-*+]|\d++\.) ++)++(?=\S)")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


def parse(body: str) -> Prose:
    limits.check_length(len(body))
    body = printable(body)
    _check_nesting(body)
    converter = _converter()
    converter.parser.state.clear()  # a conversion that failed leaves its state behind
    html = _NAMED_ANCHOR.sub(r"\1id=", converter.reset().convert(body))
    html = printable(_cleaner().clean(html)).strip()
    if "<h1" in html:  # the page has its own
        html = _HEADING.sub(lambda found: f"<{found[1]}h{int(found[2]) + 1}", html)
    return Prose(_FORMULA_SPAN.sub(_mathml, _without_remote_images(_with_prefixed_fragments(html))))


class _Formula(InlineProcessor):
    """Keeps `_` and `*` in a formula from becoming emphasis. It turns into MathML after cleaning, which strips that."""

    def handleMatch(self, found: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        span = Element("span", {"class": "display-math" if found[1] else "math"})
        span.text = AtomicString(markdown.util.code_escape(found[1] or found[2]))
        return span, found.start(), found.end()


@cache
def _converter() -> markdown.Markdown:
    # Naming them would make Markdown search every installed package for plug-ins.
    extensions = [
        def_list.DefListExtension(),
        fenced_code.FencedCodeExtension(),
        footnotes.FootnoteExtension(),
        tables.TableExtension(use_align_attribute=True),
        toc.TocExtension(),
    ]
    converter = markdown.Markdown(extensions=extensions, output_format="html")
    converter.ESCAPED_CHARS = [*converter.ESCAPED_CHARS, "$"]
    converter.inlinePatterns.register(_Formula(_FORMULA), "formula", 185)  # after code spans, before escapes
    github.extend(converter)
    return converter


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        allowed_classes={"span": {"math", "display-math"}, "div": {"footnote"}},
        url_schemes={"http", "https", "ftp", "mailto"},
        attribute_filter=_attribute,
        link_rel=None,
    )


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "id":
        return _ID_PREFIX + value
    if name not in ("href", "src"):
        return value
    # Browsers drop tabs and line ends from an address, and read any two slashes or backslashes as naming a host.
    address = re.sub(r"^[/\\]{2,}", "https://", re.sub(r"[\t\r\n]", "", printable(value)).strip())
    # The cleaner checked the scheme before invisible characters were dropped.
    return None if _SCHEME.match(address) and not identifiers.web_address(address) else address


def _with_prefixed_fragments(html: str) -> str:
    ids = set(re.findall(rf' id="{_ID_PREFIX}([^"]*)"', html))

    def prefixed(link: re.Match[str]) -> str:
        return f'href="{link[1]}#{_ID_PREFIX}{link[2]}"' if link[1] or unquote(link[2]) in ids else link[0]

    return re.sub(r'href="((?:[^":#]*\.md)?)#([^"]+)"', prefixed, html)


def _without_remote_images(html: str) -> str:
    """No page loads anything from another host, so such an image becomes a link to it."""
    in_link = False

    def replaced(tag: re.Match[str]) -> str:
        nonlocal in_link
        if tag[1] != "img":
            in_link = tag[1] == "a"
            return tag[0]
        attributes = dict(_ATTRIBUTE.findall(tag[2]))
        source = attributes.get("src", "")
        if source and not _SCHEME.match(source):
            return tag[0] if "alt" in attributes else f'<img alt=""{tag[2]}>'
        label = (attributes.get("alt") or source).replace("<", "&lt;").replace(">", "&gt;")
        return f'<a href="{source}">{label}</a>' if identifiers.web_address(source) and not in_link else label

    return _LINK_OR_IMAGE.sub(replaced, html) if "<img" in html else html


def _mathml(span: re.Match[str]) -> str:
    source = squeeze(unescape(span[2]))
    mathml = write.html(Text(f"${source}$", MATH.around(source)))
    return mathml.replace("<math>", '<math display="block">', 1) if span[1] == "display-math" else mathml


def _check_nesting(body: str) -> None:
    """The converter goes over a paragraph again for each quotation or list around it, and for each open bracket."""
    for markers in _LINE_MARKERS.findall(body):
        limits.check_nesting(len(markers.replace(">", "> ").split()))
    limits.check_nesting(body.count("<div") - body.count("</div"))
    limits.check_nesting(max(map(len, re.findall("`+", body)), default=0))
    for paragraph in _BLANK_LINE.split(body):
        steps = (1 if bracket == "[" else -1 for bracket in re.findall(r"[][]", paragraph))
        limits.check_nesting(max(accumulate(steps, lambda depth, step: max(0, depth + step)), default=0))
        limits.check_nesting(paragraph.count("](") - paragraph.count(")"))
        limits.check_nesting(len(re.findall("<[a-zA-Z]", paragraph)) - paragraph.count(">"))
