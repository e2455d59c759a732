"""Plain text, Markdown and HTML as blocks."""

import re

from lxml import etree

from bibsite import text as rich
from bibsite.commands.importing.lists.blocks import Block, Builder, Line, Run
from bibsite.problems import Unreadable

_UNSEEN = frozenset("head script style nav template noscript svg button select textarea pre".split())
_BLOCKS = frozenset(
    """p div section article main body blockquote center ul ol dl dt dd table tbody td th tr li details summary figure
    header footer aside hr h1 h2 h3 h4 h5 h6""".split()
)
_FOLDED = re.compile(r"(?i)abstract|bibtex|collapse|navbar|\bmenu\b")  # as the class of what a button would show
_HEADING = re.compile(r"h\d")
_TITLE = re.compile(r"(?i)(?:^|\s|pub\w*?[-_]*|paper[-_]*|entry[-_]+)title(?![\w-])")
_SUMMARY = re.compile(r"(?i)^\W*(?:show )?(?:abstract|summary|tl;dr|bib(?:tex)?|cite|citation)\W*$")
_NOT_PROSE = re.compile(r"(?s)\A---\n.*?\n---\n|\{%.*?%\}|\{\{.*?\}\}|\{:[^}\n]*\}")  # front matter and templates' tags
_LONGEST_ITEM = 1500  # characters; a longer cell lays out the page


def from_text(text: str) -> list[Block]:
    blocks = []
    text = re.sub(r"(?m)^[ \t]*[-=_*~]{3,}[ \t]*$", "", "\n".join(text.splitlines()))
    for paragraph in re.split(r"\n\s*\n", text):
        written = [line for line in paragraph.split("\n") if rich.squeeze(line)]
        margin = min((len(line) - len(line.lstrip()) for line in written), default=0)
        if lines := tuple(Line(rich.squeeze(line), wrapped=True, indented=line[margin].isspace()) for line in written):
            blocks.append(Block(lines))
    return blocks


def from_markdown(text: str) -> list[Block]:
    import markdown

    text = _NOT_PROSE.sub("", "\n".join(text.splitlines()))
    # GitHub lets a list follow a line directly, and indents its paragraphs by less than four spaces.
    text = re.sub(r"(?m)^ {0,3}(?=(?:[-*+]|\d{1,3}\.) )", "\n", text)
    try:
        return from_html(markdown.markdown(text, extensions=["tables", "fenced_code"]), wraps=True)
    except RecursionError as fault:
        raise Unreadable("its lists or quotations are nested too deeply; flatten them") from fault


def from_html(text: str, wraps: bool = False) -> list[Block]:
    """`wraps` keeps the ends of the source's lines, which in Markdown may part references."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    text = re.sub(r"(?i)</br>", "<br>", text)  # as browsers read it
    root = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    if any("depth" in entry.message for entry in parser.error_log):
        raise Unreadable("its tags are nested too deeply, as many are never closed; paste the list into a text file")
    page = _Page(wraps)
    if root is not None:
        page.read(root, Run(""), in_item=False)
    page.builder.end_block()
    return page.builder.blocks


class _Page:
    def __init__(self, wraps: bool) -> None:
        self.builder, self.wraps = Builder(), wraps

    def read(self, element: etree._Element, style: Run, in_item: bool) -> None:
        tag = element.tag
        if tag in _UNSEEN or (in_item and _FOLDED.search(element.get("class", "")) and tag in _BLOCKS):
            return
        if tag == "details" and _SUMMARY.search(_summary(element)):
            return
        if tag == "br" and not self.builder.end_line() and not in_item:
            self.builder.end_block()
        is_item = not in_item and _is_item(element)
        if tag in _BLOCKS:
            self._part(in_item)
        style = _styled(element, style)
        if in_item and (_HEADING.fullmatch(tag) or _TITLE.search(element.get("class", ""))):
            style = style._replace(bold=True)  # as the site's style sheet will have it
        self._add(element.text, style)
        for child in element:
            self.read(child, style, in_item or is_item)
            self._add(child.tail, style)
        if tag in _BLOCKS:
            self._part(in_item, int(tag[1]) if _HEADING.fullmatch(tag) else 0, is_item)

    def _part(self, in_item: bool, level: int = 0, item: bool = False) -> None:
        if in_item:
            self.builder.end_line()
        else:
            self.builder.end_block(level, item)

    def _add(self, text: str | None, style: Run) -> None:
        for at, part in enumerate((text or "").split("\n") if self.wraps else [text or ""]):
            if at:
                self.builder.end_line(wrapped=True)
            self.builder.add(style._replace(text=part))


def _summary(details: etree._Element) -> str:
    return "".join(str(text) for summary in details.findall("summary") for text in summary.itertext())


def _is_item(element: etree._Element) -> bool:
    """Whether all that is inside is one entry, and not a list of its own."""
    is_entry = re.search(
        r"(?i)\b(?:pub(?:lication)?|paper)(?:[-_](?:item|entry|card))?(?![\w-])", element.get("class", "")
    )
    if element.tag not in ("li", "tr", "article") and not (is_entry and element.tag == "div"):
        return False
    inner = [len("".join(map(str, item.itertext())).split()) for item in element.iterdescendants("li", "tr", "article")]
    length = len(" ".join("".join(map(str, element.itertext())).split()))
    return max(inner, default=0) < 8 and (element.tag == "li" or length < _LONGEST_ITEM)


def _styled(element: etree._Element, style: Run) -> Run:
    css = element.get("style", "").replace(" ", "")
    return Run(
        "",
        style.italic or element.tag in ("i", "em") or "font-style:italic" in css,
        style.bold or element.tag in ("b", "strong") or bool(re.search("font-weight:(?:bold|[6-9]00)", css)),
        element.get("href", "").strip() if element.tag == "a" else style.link,
    )
