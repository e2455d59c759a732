"""A formatted list as a Word document."""

import io
import re
import zipfile

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph

from bibsite import languages
from bibsite.commands.export.lists import Entry, Listing
from bibsite.text import BOLD, ITALIC, MATH_SPAN, SMALL_CAPS, STYLE_MARK, SUBSCRIPT, SUPERSCRIPT, formulas

_LETTER = languages.RIGHT_TO_LEFT_LETTER.pattern
# Word goes by a run's direction and not by its letters, so right-to-left words are a run of their own.
_PIECE = re.compile(rf"({STYLE_MARK.pattern}|{_LETTER}(?:[^\w\ufdd0-\ufddf]*{_LETTER})*)")
_FONT = {ITALIC: "italic", BOLD: "bold", SUBSCRIPT: "subscript", SUPERSCRIPT: "superscript", SMALL_CAPS: "small_caps"}
_LONGEST_PROPERTY = 255


def as_docx(listing: Listing) -> bytes:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = listing.title[:_LONGEST_PROPERTY], "", ""
    properties.language = listing.language
    style = document.styles.add_style("Bibliography", document.styles["Normal"].type)
    style.base_style = document.styles["Normal"]
    layout = style.paragraph_format
    layout.left_indent, layout.first_line_indent, layout.space_after = Cm(1.25), Cm(-1.25), Pt(6)

    # python-docx looks through the whole document to append a paragraph, but not to insert one.
    end = _phrase(document.add_paragraph(), listing.legend, listing)
    if not listing.fragment:
        _phrase(end.insert_paragraph_before(style="Title"), listing.title, listing)
        _phrase(end.insert_paragraph_before(), listing.total, listing)
    links = 0
    for part in listing.parts:
        if part.heading:
            _phrase(end.insert_paragraph_before(style="Heading 1"), part.heading, listing)
        for number, entry in part.numbered():
            paragraph = end.insert_paragraph_before(f"{number}.\t" if listing.numbered else "")
            paragraph._p.style = style.style_id
            if listing.right_to_left and languages.direction(entry.before) == "rtl":
                _run_leftwards(paragraph)
            _add_text(paragraph, entry.before)
            if entry.url:
                links += 1
                _add_link(paragraph, entry, f"link{links}")
            _add_text(paragraph, entry.after)
    saved = io.BytesIO()
    document.save(saved)
    return _undated(saved)


def _phrase(paragraph: Paragraph, words: str, listing: Listing) -> Paragraph:
    """Fills a paragraph that is in the site's language."""
    if listing.right_to_left:
        _run_leftwards(paragraph)
    _add_text(paragraph, words)
    return paragraph


def _run_leftwards(paragraph: Paragraph) -> None:
    paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))


def _add_text(paragraph: Paragraph, source: str) -> None:
    marks: list[str] = []
    for piece in filter(None, _PIECE.split(MATH_SPAN.sub(lambda formula: formulas.plain(formula[1]), source))):
        if STYLE_MARK.fullmatch(piece):
            marks.append(piece)
            continue
        font = paragraph.add_run(piece).font
        for style, attribute in _FONT.items():
            if marks.count(style.open) > marks.count(style.close):
                setattr(font, attribute, True)
        if languages.RIGHT_TO_LEFT_LETTER.match(piece):
            font.rtl, font.cs_bold, font.cs_italic = True, font.bold, font.italic


def _add_link(paragraph: Paragraph, entry: Entry, name: str) -> None:
    paragraph.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, entry.url, name, is_external=True)
    link = OxmlElement("w:hyperlink", {qn("r:id"): name})
    run = paragraph.add_run(entry.label)
    run.underline = True
    link.append(run.element)
    paragraph._p.append(link)


def _undated(saved: io.BytesIO) -> bytes:
    """The archive without the time of its making, so that the same works give the same bytes."""
    undated = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()
