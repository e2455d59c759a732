"""Identifiers, addresses and the notes around them, which are taken out before a reference is divided."""

import re
from typing import NamedTuple

from bibsite import identifiers
from bibsite.commands.importing.references.reference import Typed
from bibsite.commands.importing.references.vocabulary import MONTH, YEAR
from bibsite.identifiers import Identifier
from bibsite.readers import values

_POINTER = re.compile(
    r"""(?: (?: \[online\]\.?[ ] )? \b(?: available | retrieved | online | url | disponible | verfügbar )
            (?:[ ](?:online|at|from|on|sur|unter))* [ ]?:?[ ]? )?
    (?: \bat[ ] )? [<(\[]?
    (?: (?: \bdoi[ :.]* )? (?P<address> (?:https?://|ftp://|\bwww\.|\b(?:dx\.)?doi\.org/) [^\s<>]+ )
      | (?: \bdoi[ :.]* )? (?P<doi> \b10\.\d{4,9}/\S+ )
      | (?P<arxiv> \barxiv[ :]* (?: \d{4}\.\d{4,5} | [a-z.-]+/\d{7} ) (?:v\d+)?
        | \babs/\d{4}\.\d{4,5} ) (?:[ ]?\[[\w.-]+\])?
      | (?P<labelled> \bpmid:?[ ]?\d+ | \bpmcid:?[ ]?(?:PMC)?\d+ )
      | \bisbn(?:-1[03])?[ :]* (?P<isbn> \d[\d-]{8,15}[\dX] ) | \bissn[ :]*\d{4}-\d{3}[\dX]
    ) [>)\]]?""",
    re.I | re.X,
)
_VISIT = re.compile(
    rf"""[(\[]? \b(?: (?:last[ ])?(?:accessed|visited|viewed) | retrieved | cited | consulté
    | abgerufen | abruf | zugriff
    | acesso | epub ) (?:[ :]+(?:on|le|am|em))? [ :]+
    (?: \d+[./-]\d+[./-]\d+ | (?:{MONTH}|\d\d?(?:th|st|nd|rd)?\b|[ ,.]){{0,8}} {YEAR} (?:[ ]{MONTH}(?:[ ]\d\d?)?)? )
    [)\]]? (?:,?[ ]from\b)?""",
    re.I | re.X,
)
_BUTTONS = r"""pdf | ps | html | doi | bib(?:tex)? | abstract | abs | link | paper
    | (?:pre|re|post)print | arxiv | code | data(?:set)?
    | slides | poster | video | talk | project(?:[ ]page)? | web(?:site|page)?
    | supp\w*(?:[ ]\w+)? | full[ -]?text | pubmed
    | download | cite | demo | blog | github | publisher | journal | url | online | open[ ]access | google[ ]scholar"""
_BUTTON = re.compile(rf"\W*(?:{_BUTTONS})(?:[ ](?:link|version|pdf))?\W*", re.I | re.X)
_BRACKETED_BUTTON = re.compile(r"\[ ?(?:pdf|doi|bib(?:tex)?|link|code|slides|abstract) ?\]|\(pdf\)", re.I)
_LAST_BUTTONS = re.compile(r"(?m)(?: +(?:DOI|PDF|[Bb]ib[Tt]e[Xx]|Arxiv)){1,4} *$|(?<=\. )Published online(?= )")
# A note on an author's part, or the letter by which Chinese styles give the type.
_ASIDE = re.compile(r"(?i) ?\((?:co-?first|joint first|corresponding|equal) \w+\)|(?-i:\[[JMCDR]\])(?=\.|//)")
_SCHEMES = ("doi", "arxiv", "pmid", "pmcid", "handle")


class Pointers(NamedTuple):
    rest: str
    identifiers: tuple[tuple[str, str], ...]
    links: tuple[tuple[str, str], ...]


def take(typed: Typed) -> Pointers:
    """Only the first identifier of each scheme counts, as a later one is an erratum's or a data set's."""
    text = _ASIDE.sub("", _without_buttons(typed))
    own: dict[str, str] = {}
    links: dict[str, str] = {}
    for match in _POINTER.finditer(text):
        written = unpunctuated(match[match.lastgroup]) if match.lastgroup else ""
        if match["isbn"]:
            own.setdefault("isbn", written)
        elif identifier := _identifier(written.replace("abs/", "arXiv:") if match["arxiv"] else written):
            own.setdefault(identifier.scheme, identifier.value)
        elif address := identifiers.web_address(written):
            links.setdefault("pdf" if values.is_pdf(address) else "url", address)
    for label, target in (*typed.links, *typed.beneath):
        kind = values.link_kind(label.strip("[]() "))
        if kind in (None, "", "other", "pdf", "html") and (identifier := _identifier(target)):
            own.setdefault(identifier.scheme, identifier.value)
        elif identifiers.web_address(target) and not target.startswith("mailto:"):
            # A short label that is no button is a name, which leads to somebody's page.
            if kind and kind != "other":
                links.setdefault(kind, target)
            elif values.is_pdf(target):
                links.setdefault("pdf", target)
            elif len(label.split()) > 3 or re.search("(?i)link|paper|text|publisher|journal", label):
                links.setdefault("url", target)
    rest = _POINTER.sub(lambda match: " arXiv. " if match["arxiv"] else ". ", _VISIT.sub(" ", text))
    rest = re.sub(r"[(\[][ ,.;|/]*[)\]]", "", rest)
    rest = re.sub(r"(?<=[.,]) +(?:\.(?: +|$))(?!\.)", " ", re.sub(r"(?<=\w) +\.(?= |$)", ".", rest))
    lines = (" ".join(line.split()).strip("|·–- ") for line in rest.split("\n"))
    return Pointers(
        "\n".join(line for line in lines if re.search(r"\w", line)), tuple(own.items()), tuple(links.items())
    )


def names_the_work(text: str, typed: Typed) -> bool:
    """Whether the text ends with a link to a DOI or a PDF, as a title does and a name does not."""
    return any(
        text.endswith(f" {label}") and (_identifier(target) or values.is_pdf(target)) for label, target in typed.links
    )


def is_button(label: str) -> bool:
    return bool(_BUTTON.fullmatch(label) or _POINTER.fullmatch(label))


def _without_buttons(typed: Typed) -> str:
    """Links such as "PDF" and "code". The last occurrence is taken, as a title may have the same word."""
    text = typed.text
    for label, _ in reversed(typed.links):
        before, found, after = text.rpartition(label)
        in_brackets = before.rfind("[") > before.rfind("]") or re.fullmatch(r"\[.*\]", label)
        if found and (_BUTTON.fullmatch(label) or (in_brackets and before and not _POINTER.search(label))):
            text = before + after
    return _LAST_BUTTONS.sub("", _BRACKETED_BUTTON.sub("", text))


def _identifier(written: str) -> Identifier | None:
    identifier = identifiers.recognise(written) if written else None
    return identifier if identifier and identifier.scheme in _SCHEMES else None


def unpunctuated(written: str) -> str:
    """Without the sentence's signs, and without a bracket that opened before it."""
    written = written.rstrip(".,;:\"”'’")
    for opening, closing in ("()", "[]", "<>"):
        if written.endswith(closing) and written.count(closing) > written.count(opening):
            return unpunctuated(written[:-1])
    return written
