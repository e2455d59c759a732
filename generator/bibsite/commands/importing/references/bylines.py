"""The ways in which the start of a text can be read as a list of names.

Each word becomes one letter for its shape, so that "Voss, I. K., & Otis Brandt" is `W,II,&WW`, and each form of a name
is a short pattern of those letters.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bibsite import names
from bibsite.commands.importing.references import vocabulary
from bibsite.commands.importing.references.vocabulary import CAPITAL, EDITED, OPENING_QUOTES, STATUS, YEAR

_MARKS = r"[*†‡§¶#+^¹²³⁰⁴-⁹]*"
_TOKEN = re.compile(
    rf"""(?P<e> et\.?[ ]?al(?:ii|ia)?\b\.? | and[ ]others | u\.[ ]?a\. | et[ ]coll\. | a[ ]kol\. )
    | (?P<d> \([ ]?{EDITED}[ ]?\) | (?<=[ ]) (?=[a-zé]|Eds?\.|Hrsg) {EDITED} (?=[,.:;]|(?<=\.)[ ]) )
    | (?P<y> {YEAR}(?!\d) | n\.[ ]?d\. | {STATUS} )
    | (?P<g> (?: (?<=[,;&][ ]) (?:for[ ]|on[ ]behalf[ ]of[ ])? the[ ] | (?<=and[ ]) (?:the[ ])? | (?<=[;&][ ]) )
        (?:{CAPITAL}[\w-]*[ ]){{1,7}} (?:Team|Group|Consortium|Collaboration|Investigators) (?=[.,;:]|[ ]\()
      | (?:^|(?<=\()) (?:{CAPITAL}[\w-]*[ ]){{1,4}} Collaboration (?=[.,)]|[ ]\()
      | [\u4e00-\u9fff]{{2,3}} (?=[.,;]) )
    | (?P<j> (?:Jr|Sr|Jnr)\b\.? | (?:III|II|2nd|3rd)\b )
    | (?P<I> (?:{CAPITAL}-)? (?: {CAPITAL} | Ch | Th | Ph | Chr | St | Wm | (?:Y[aeu]|[KSZ]h|T[sz])(?=\.[ ]?[A-Z]\.) )
        [ ]?\.(?!\.) (?:[ ]?-[ ]?\w\b\.?)? ) {_MARKS}
    | (?P<s> … | \.[ ]?\.[ ]?\. )
    | (?P<word> [^\W\d_] (?:[^\W\d_¹²³]|[\u0300-\u036f]|[-‐–'’´¨`](?=[^\W\d]))* ) {_MARKS}
    | \d+ | [^ *†‡]""",
    re.X,
)
_AND = frozenset("and und et & y e en och og и".split())
_PARTICLES = names.PARTICLES | {"de", "la", "le", "do", "dos", "da", "ter", "ten", "bin", "al", "el"}
_ALSO_NAMES = frozenset("An Das Della Der Du El Im To Un".split())
_LONGEST = 30_000  # characters in which names are looked for

# W is a word with a capital, I an initial with its dot, B one without, C a few capitals, p a particle, j "Jr.",
# s an ellipsis and g a name that has no parts: a group's, or one in Chinese characters.
_FAMILY = "p*[WC](?:p*W){0,2}j?"
_INITIALS = "(?:B?I+(?:B(?![Wlfp]))?|[BC]{1,3})"
_FORMS = {
    "Voss, I.": re.compile(rf"{_FAMILY}(?:,j)?,{_INITIALS}(?:p+(?![Wlf]))?(?:,?j)?"),
    "Voss I.": re.compile(rf"{_FAMILY}(?:{_INITIALS}j?|\((?:I+|W)\))"),
    "I. Voss": re.compile(r"(?:I+B?|[BC]{1,3})(?:WI+)?p*(?:C|Wp+W{3}|W(?:p*W){0,2})(?:,?j)?"),
    "Ida Voss": re.compile(r"WCW|W[WIBp]{0,4}[WC](?:,?j)?|CW"),
    "Voss, Ida": re.compile(rf"{_FAMILY},(?:W{{1,3}}I*(?:B(?![Wlf]))?|I+W(?=\.[yq]|,?&))(?:p+(?![Wlf]))?(?:,j)?"),
    "the Fen Team": re.compile("g"),
}
_AFTER_NAME = re.compile(r"[,;:.&edyqs(\[/\n–]|$|(?<=W[BC])W[BC]")
_SEPARATOR = re.compile(r"(?:\.(?=[,;&]))?d?(?:[,;]{0,2}s,?&?|[,;]?&,?|[,;/]{1,2})|(?<=[IBC])")
_CLOSE = re.compile(r"(?:[,;]?\[?(e)\]?)?(?:,?(d))?(?:\((g)\))?")
# What follows the names, and how well that shows their end.
_ENDINGS = (
    (re.compile(r"[,.:\n]*[(\[]?y"), 4),
    (re.compile(r"[,.:\n–]*q"), 4),
    (re.compile(r"[.:\n]|$"), 2),
    (re.compile(r"(?<=I)(?=W(?:[,.&y(:\n]|$))"), 0),  # rather the rest of a name
    (re.compile(r"(?<=[Iedj])(?![,;&])"), 2),
    (re.compile(r"[,–]"), 0),
)
_SLIP = re.compile(r"[WIBCplx.]{1,4}(?=[,;&])")  # a name in no regular form, among others
_MORE_NAMES = re.compile(r"&|[^f.:\n]{0,7}?(?:W[,.]?[IB]+[,;&]|[,;&]I+W[,;&:])")
_LOOSE = re.compile(r"[WIBCf][^yq:\n]*?(?=[,.:\n]*(?:[(\[]y|(?<![fl])y[^–)l]|(?<![fl])q[^x]))")
_NO_NAMES = re.compile(rf"\b(?:[a-z]{{4,}} [a-z]+ [a-z]{{4}}|{YEAR}\b)")  # which spares reading most texts
_ORGANISATION = re.compile(r"[WICf][WICfp&]{0,12}?[WC](?:\(C\))?(?=[.:\n])")


class Byline(NamedTuple):
    names: tuple[str, ...]
    end: int  # in the text
    points: float  # 5 and more is good evidence
    edited: bool = False
    organisation: bool = False
    loose: bool = False  # only its end is known, and the names in it are of no regular form


class _Chain(NamedTuple):
    """Names that follow each other."""

    points: float
    spans: tuple[tuple[int, int], ...]  # of tokens
    closed: bool = False  # by "and"
    first_form: str = ""
    slip: int = 0  # where the last name in no regular form ends


class _Words:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text[:_LONGEST]))
        self.shape = re.sub("(?<=I,)f(?=,I)", "W", "".join(map(_shape, self.tokens)))  # "Voss, I., Of, G."

    def between(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start() : self.tokens[end - 1].end()]


@lru_cache(maxsize=64)
def readings(text: str) -> tuple[Byline, ...]:
    """Every list of names with which the text may open."""
    words = _Words(text)
    return (*(_closed(words, chain) for chain in _chains(words)), *_irregular(words))


def best(text: str) -> Byline | None:
    return max(readings(text), key=lambda byline: byline.points, default=None)


def is_only_names(text: str) -> bool:
    return not _NO_NAMES.search(text) and any(
        byline.points >= 3 and not byline.organisation and not text[byline.end :].strip(" .,:;")
        for byline in readings(text)
    )


def is_line_of_names(line: str) -> bool:
    """Two capitalised words are not enough, as they may be a title or a journal."""
    bare = re.sub(r"\[.*?\]", "", line).strip()
    return bool(re.search(r",| and |\b[A-Z]\.", bare)) and is_only_names(bare)


def goes_on(text: str) -> bool:
    """Whether the text opens in the middle of a list of names."""
    return bool(_MORE_NAMES.match(_Words(text[:80]).shape))


def _shape(token: re.Match[str]) -> str:
    written = token["word"] or token[0]
    if token.lastgroup and token.lastgroup != "word":
        return token.lastgroup
    if written in _AND or written in ("AND", "And"):
        return "&"
    if not token["word"]:
        if written in OPENING_QUOTES:
            return "q"
        return "–" if written in "-–—|" else written if written in ",;:.()[]/\n" else "x"
    if written.isupper() and len(written.replace("-", "")) <= 3:
        return "B" if len(written) == 1 else "C"
    if written in _PARTICLES:
        return "p"
    if written.lower() in vocabulary.FUNCTION_WORDS and written not in _ALSO_NAMES:
        return "f"
    return "l" if written.islower() else "W"


def _chains(words: _Words) -> Iterator[_Chain]:
    """The best chain that ends at each name in each form."""
    waiting: dict[int, dict[str, _Chain]] = {0: {"": _Chain(0, ())}}
    while waiting:
        end = min(waiting)
        for last_form, chain in waiting.pop(end).items():
            start, separator = end, ""
            if chain.spans:
                # Two capitalised words after a comma are rather a title's start, unless all names look like that.
                is_stray = last_form == "Ida Voss" and not chain.closed and chain.first_form != last_form
                if chain.slip != end:
                    yield chain._replace(points=chain.points - (2.5 if is_stray else 0))
                if not (match := _SEPARATOR.match(words.shape, end)):
                    continue
                start, separator = match.end(), match[0]
            for form, longer in _longer(words, chain, last_form, separator, start):
                rivals = waiting.setdefault(longer.spans[-1][1], {})
                rivals[form] = max(longer, rivals.get(form, longer))


def _longer(words: _Words, chain: _Chain, last_form: str, separator: str, start: int) -> Iterator[tuple[str, _Chain]]:
    """The chain with one more name, for each form that fits at `start`."""
    for form, pattern in _FORMS.items():
        if form == "Voss, Ida" and chain.first_form == "Ida Voss" and len(chain.spans) > 1 and ";" not in separator:
            continue  # rather somebody with one name, and the next author
        name = pattern.match(words.shape, start)
        if name and (name[0].endswith(("I", "j")) or _AFTER_NAME.match(words.shape, name.end())):
            points = chain.points + _name_points(words.between(*name.span()), name[0], form)
            if last_form:
                points += _sequence_points(chain, last_form, separator, form)
            if separator == "," and name[0].startswith("WW,WW"):
                points -= 2  # rather two people
            if last_form and not separator and words.shape.startswith(":", name.end()):
                points -= 3  # rather a title, as in "Voss I. Deep ODE: Reeds"
            spans = (*chain.spans, name.span())
            yield form, _Chain(points, spans, "&" in separator, chain.first_form or form, chain.slip)
    if (separator or not start) and not chain.closed and (slip := _SLIP.match(words.shape, start)):
        yield last_form, chain._replace(points=chain.points - 4.5, spans=(*chain.spans, slip.span()), slip=slip.end())


def _name_points(written: str, shape: str, form: str) -> float:
    """Initials are the best sign of a name."""
    if shape == "g":
        return 4.0
    if vocabulary.JOURNAL_OF.fullmatch(written):
        return -4.0
    is_in_full = form in ("Ida Voss", "Voss, Ida")
    points = 1.5 if is_in_full else 3.0
    if is_in_full and "I" in shape:
        points = 3.2 if form == "Ida Voss" else 2.5
    if form == "Voss, Ida":
        points += 0.5 if re.match("p*W(?:p+W)?,", shape) else -1
    if form != "Voss, Ida" and shape.count("W") > 2:
        points -= 1
    if form == "I. Voss" and (shape.startswith(("B", "C")) or shape.endswith("C")):
        points -= 2 if written.startswith("A ") or shape.endswith("C") else 1
    if vocabulary.COMMON_WORD.search(written) or vocabulary.INSTITUTION.search(written):
        points -= 1.5 if shape.count("W") == 1 and not is_in_full else 4
    return points


def _sequence_points(chain: _Chain, last_form: str, separator: str, form: str) -> float:
    """Names in one list have one form, save that the first may be inverted. "And" comes before the last."""
    points = 1.0 if "&" in separator or ";" in separator else 0.0
    if not separator:
        points -= 2.5 if form == last_form else 6
    if chain.closed and "&" not in separator:
        points -= 4
    first_inverted = len(chain.spans) == 1 and (last_form, form) in (
        ("Voss, I.", "I. Voss"),
        ("Voss, Ida", "Ida Voss"),
        ("Voss, Ida", "I. Voss"),
    )
    if first_inverted:
        return points - (1.5 if form == "Ida Voss" and "&" not in separator else 0)
    if form != last_form:
        points -= 1 if form in ("I. Voss", "Voss, I.") else 2.5
    return points


def _closed(words: _Words, chain: _Chain) -> Byline:
    """The chain with any "et al.", "(eds.)" and "(FEN Collaboration)" after it."""
    close = _CLOSE.match(words.shape, chain.spans[-1][1])
    assert close
    ending = next((points for pattern, points in _ENDINGS if pattern.match(words.shape, close.end())), -3)
    written = [_spelt(words.between(*span), words.shape[slice(*span)]) for span in chain.spans]
    if close[3]:
        written.append(words.between(*close.span(3)))
    return Byline(
        names=(*written, "others") if close[1] or "s" in words.shape[: close.end()] else tuple(written),
        end=words.tokens[close.end() - 1].end(),
        points=chain.points + ending + (3 if close[0] else 0),
        edited=bool(close[2]),
        loose=bool(chain.slip),
    )


def _spelt(written: str, shape: str) -> str:
    """A comma keeps "Voss IK" and "VOSS Ida" from being read the other way round."""
    words = written.split()
    if shape == "g":
        return re.sub("^(?:for |on behalf of )?the ", "", written)
    if shape.endswith(")"):
        return written.removesuffix(")").replace(" (", ", ")
    if shape == "WW" and len(words) == 2 and words[0].isupper() and not words[1].isupper():
        return ", ".join(words)
    return written


def _irregular(words: _Words) -> Iterator[Byline]:
    """An organisation, or names with a slip among them, as far as a year, a quotation mark or a full stop."""
    for pattern, points in ((_LOOSE, 4.0), (_ORGANISATION, 0.0)):
        match = pattern.match(words.shape)
        if not match:
            continue
        written, end = words.between(0, match.end()), words.tokens[match.end() - 1].end()
        if vocabulary.PRESENTED.search(written):
            continue
        is_named = len(written) < 150 and names.parse(written).name.organisation
        if match[0].count("l") > (3 if is_named else 1 + len(match[0]) // 15):
            continue
        is_people = bool(re.search("W,?[IB]|W,W[,.&]", match[0])) or (match[0].count(",") > 1 and "f" not in match[0])
        if is_people:
            people = tuple(credit.name.inverted for credit in names.parse_list(written))
            sentences = len(re.findall(r"W\.[Wf]|f", match[0]))
            yield Byline(people, end, points + min(len(people), 3) - 2 - 3 * sentences, loose=True)
        elif len(match[0]) <= 16 and (is_named or "," not in match[0]):
            is_named = is_named or match[0] in ("C", "W")
            yield Byline((written,), end, points + (2.5 if is_named else -1), organisation=True, loose=not is_named)
