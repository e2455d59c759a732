"""How two titles compare."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from bibsite.merge import remarks
from bibsite.patterns import lazy
from bibsite.text.fold import fold, words


class Likeness(IntEnum):
    """From the least alike to the most."""

    SIBLINGS = 0  # part I and part II, or a paper and its erratum
    UNRELATED = 1
    TRANSLATED = 2  # in different languages, so the words say nothing
    REWORDED = 3  # most words are shared
    SHORTENED = 4  # one lacks the other's subtitle or end
    SAME = 5  # but for case, punctuation, articles and spelling


class Title(Struct, frozen=True, gc=False):
    words: tuple[str, ...]  # folded, without articles
    stems: frozenset[str]  # how the words that carry meaning begin
    forms: frozenset[str]  # the letters of each title that it gives: "Reeds [Schilf]" gives three
    main: str  # the letters before any subtitle
    numbers: frozenset[str]
    signs: frozenset[str]  # "cd4+", which is not "cd4-"
    notice: str  # "erratum", "reply" or "comment", when it announces one
    language: str  # empty when nothing shows it
    generic: bool  # "Editorial", "Book reviews"

    @property
    def telling(self) -> bool:
        """Long enough that two works seldom have it by chance."""
        return not self.generic and sum(map(len, self.words)) >= 20


_LONGEST = 1000  # characters that are compared
_NOT_ALPHANUMERIC = bytes(code for code in range(256) if not chr(code).isalnum())
_FILLERS = frozenset(("a", "an", "the", "and"))
_GENERIC = frozenset(
    """about abstract abstracts acknowledgement acknowledgements acknowledgment acknowledgments address afterword
    announcement announcements annual appendix author authors back board book books brief call chair chairs chief
    column comment commentary comments committee conclusion conclusions contents corner correction corrections
    correspondence corrigendum cover desk discussion editor editorial editors einleitung epilogue errata erratum
    for foreword from front general guest in index introduction introductory invited issue keynote letter letters
    matter message news note notes obituary of on opening overview papers preface president presidents program
    prologue remarks reply report response review reviewers reviews rezension s section special summary table
    talk this to untitled vorwort welcome""".split()
)
_SEVERAL_AN_ISSUE = frozenset(
    """abstract book comment correction corrigendum discussion erratum letter note obituary reply response review
    reviews rezension untitled""".split()
)
# In a subtitle, these announce another text under the same main title.
_SEQUELS = frozenset(
    """abstract addendum again antwort appendix artefact artifact continued corrected demo demonstration entgegnung
    erwiderung extended follow later nachtrag poster postscript protocol reconsidered replication replik reponse
    respuesta revised revisited sequel summary supplement supplementary tutorial update updated""".split()
)
_NOTICES = {
    "reply": r"(?:authors?'?s?'? |an? |in )?(?:reply|replies|response|rejoinder)",
    "comment": r"(?:an? )?(?:comments?|commentary|discussion|(?:book |peer )?review|re)",
    "erratum": r"(?:(?:author|publisher)'?s? )?(?:erratum|errata|corrigend(?:um|a)|corrections?|addendum"
    r"|retraction(?: note| notice)?|notice of retraction|expression of concern)",
    "supplement": r"(?:supplement(?:ary|al)?(?: \w+)?|supporting information|appendix|data(?: ?set)?|code|slides)",
}
_NOTICE = lazy(
    "|".join(
        rf"(?P<{name}>^\W*{phrase}(?: (?:to|on|of|for|from)\b| ?[^\w ])|[^\w ] ?{phrase}(?:\W*$| (?:to|on)\b))"
        for name, phrase in _NOTICES.items()
    )
)
# Web of Science titles an erratum with the paper's own title and "(vol 7, pg 3, 2020)".
_CITED_PLACE = lazy(r"\(vol \d+, (?:pg )?\w+, \d{4}\)")
_RETRACTED = lazy(r"^(?:retracted(?: article)?|withdrawn) ?:")
_NOISE = lazy(r"[®™]|\((?:R|TM|author'?s transl)\)|horizontal ellipsis")
_MATH_FONT = lazy(r"\\(?:bold\w+|math[a-z]{2,4}|text(?:[a-z]{2})?|bm|rm)(?![a-z])")
_BRACKETED = lazy(r"(.*[^\s.])[\s.]*\[([^\[\]]+)\]\.?")
_SUBTITLE = lazy(r"[:?!.] | -+ |--| \(")
_DIVISIONS = frozenset("part pt teil partie parte volume vol band tome book chapter paper study".split())
_NUMERALS = {
    word: str(value)
    for numerals in ("i ii iii iv v vi vii viii ix x xi xii", "one two three four five six seven eight nine ten")
    for value, word in enumerate(numerals.split(), 1)
}
_ORDINALS = frozenset("first second third fourth fifth sixth seventh eighth ninth tenth".split())
_VARIANT = lazy(r"(?<=[aou])e(?=..)|(?<=...o)u(?=r)|(?<=...l)l")  # "Groesse", "colour", "modelling"
_GREEK = lazy("(?<![α-ω])[α-ω](?![α-ω])")
_FUNCTION_WORDS = {
    "en": "the of and for with from to on by at its their how what is are via towards between among",
    "de": "der die das und im zur zum von mit fur uber ein eine einer eines bei auf aus dem den des",
    "fr": "le la les des du et dans pour sur une un au aux de l d en par",
    "es": "el la los las del y en para con una un por sobre de",
    "it": "il lo gli della delle dei degli nel nella di e per con una un del la le",
    "pt": "o os da do das dos em na no para com uma um e de",
    "nl": "het een van voor en met bij naar de",
    "sv": "och og av af til till med pa om",
}
_LANGUAGES = {language: frozenset(common.split()) for language, common in _FUNCTION_WORDS.items()}
_FOREIGN_WORD = lazy(r"[^\W\d_]*[à-öø-ɏ]|\w+(?:ung|ungen|keit|heit|schaft|zione|zioni)\b")
_OTHER_SCRIPT = lazy("[\u0370-\u1dff]{2}|[\u3040-\ud7af]")


def letters(title: str) -> bytes:
    """What is left of a title without case, accents, spaces, punctuation and a leading article. Quick."""
    if title.endswith(remarks.ENDINGS):
        title = remarks.split(title)[0]
    bare = fold(title).lstrip("[\"'").removeprefix("the ").removeprefix("a ").removeprefix("an ")
    return bare.encode().translate(None, _NOT_ALPHANUMERIC)


def without_noise(written: str) -> str:
    """Without a database's remarks, and the signs that only some databases keep."""
    return _MATH_FONT.sub("", _NOISE.sub(" ", remarks.split(written)[0]))


@lru_cache(maxsize=4096)
def parse(written: str) -> Title:
    written = without_noise(written[:_LONGEST])
    folded = _RETRACTED.sub("", fold(_GREEK.sub(_letter_name, written)))
    folded = re.sub(r"\b([a-z])(#|\+\+)", lambda found: found[1] + ("sharp" if found[2] == "#" else "pp"), folded)
    forms = [folded]
    if folded.endswith(("]", "].")) and (bracketed := _BRACKETED.fullmatch(folded)):
        remark = bracketed[2]
        if not (_notice(remark + ":") or _numbers(_words(remark))) or len(remark) > 30:
            forms += [bracketed[1], remark] if len(remark) > 30 else [bracketed[1]]
    found = _words(folded)
    return Title(
        found,
        frozenset(word[:5] for word in found if word not in _LANGUAGES["en"] and word != "in"),
        frozenset(filter(None, ("".join(_words(form)) for form in forms))),
        "".join(_words(_SUBTITLE.split(folded, 1)[0])),
        _numbers(found),
        frozenset(re.findall(r"\b\w+[+-](?!\S)", folded)),
        _notice(folded),
        _language(written, folded),
        all(word in _GENERIC for word in found),
    )


def compare(one: Title, other: Title) -> Likeness:
    if any(sign[:-1] + "+-"[sign[-1] == "+"] in other.signs - one.signs for sign in one.signs - other.signs):
        return Likeness.SIBLINGS
    if one.forms & other.forms or one.words == other.words:
        return Likeness.SAME
    short, long = sorted((one, other), key=lambda title: (len("".join(title.words)), title.words))
    shared = len(short.stems & long.stems) / (min(len(short.stems), len(long.stems)) or 1)
    related = shared >= 1 / 2
    cut = bool(short.words) and "".join(long.words).startswith("".join(short.words))
    if one.numbers - other.numbers and other.numbers - one.numbers:
        return Likeness.SIBLINGS if related else Likeness.UNRELATED
    if one.notice != other.notice and related:
        return Likeness.SIBLINGS
    if _respelt(one.words, other.words):
        return Likeness.SAME
    if cut:
        return Likeness.SHORTENED
    if one.language != other.language and {one.language, other.language} != {"en", ""}:
        return Likeness.TRANSLATED
    return Likeness.REWORDED if shared >= 2 / 3 else Likeness.UNRELATED


def script(written: str) -> str:
    """Empty for the Latin one. A lone Greek letter is a symbol."""
    found = None if written.isascii() else _OTHER_SCRIPT.search(written)
    return unicodedata.name(found[0][0], "other").split()[0].lower() if found else ""


def close(one: Title, other: Title) -> bool:
    """Near enough to show the owner, though one word may make another work."""
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(" ".join(one.words), " ".join(other.words)) >= 0.9


def divide_digits_otherwise(one: Title, other: Title) -> bool:
    """ "1.5" is not "15", though both have the same digits. "10,000" is "10000"."""
    first, second = (re.findall(r"\d+", re.sub(r"(?<=\d) (?=\d{3}\b)", "", " ".join(t.words))) for t in (one, other))
    return first != second and "".join(first) == "".join(second)


def comes_once_an_issue(title: Title) -> bool:
    """An issue has one editorial, but one person may write several of its reviews or replies."""
    return _SEVERAL_AN_ISSUE.isdisjoint(title.words)


def lacks_only_subtitle(one: Title, other: Title) -> bool:
    """One is the other's main title, and tells enough by itself. "Part 2" and "an update" are no subtitles."""
    short, long = sorted((one, other), key=lambda title: len(title.words))
    sequel = short.numbers != long.numbers or not _SEQUELS.isdisjoint(long.words[len(short.words) :])
    return short.telling and long.main in short.forms and not sequel


def _words(folded: str) -> tuple[str, ...]:
    found = words(folded)
    kept = []
    for index, word in enumerate(found):
        counts = index > 0 and (found[index - 1] in _DIVISIONS or index == len(found) - 1)
        if word in _NUMERALS and (counts or word in ("ii", "iii", "iv")):
            kept.append(_NUMERALS[word])
        elif counts or word not in _FILLERS:
            kept.append(word)
    return tuple(kept)


def _numbers(found: tuple[str, ...]) -> frozenset[str]:
    """Digits, ordinals, and the letter of "Part B"."""
    lettered = (
        word
        for before, word in zip(("", *found), found, strict=False)
        if word in _ORDINALS or (len(word) == 1 and before in _DIVISIONS)
    )
    return frozenset((*re.findall(r"\d+", " ".join(found)), *lettered))


def _notice(folded: str) -> str:
    if found := _NOTICE.search(folded):
        return found.lastgroup or ""
    return "erratum" if _CITED_PLACE.search(folded) else ""


def _language(written: str, folded: str) -> str:
    """A guess that need only tell a translation from another title in the same language."""
    if other := script(written):
        return other
    found = set(re.findall(r"(?<![\w-])[a-z]+(?![\w-])", folded))
    language = max(_LANGUAGES, key=lambda language: len(found & _LANGUAGES[language]))
    if any(len(word) > 1 for word in found & _LANGUAGES[language]):
        return language
    return "other" if _FOREIGN_WORD.search(written) else ""


def _letter_name(found: re.Match[str]) -> str:
    return unicodedata.name(found[0]).split()[-1].replace("LAMDA", "LAMBDA")


def _respelt(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    if len(one) != len(other):
        return False
    changed = [(a, b) for a, b in zip(one, other, strict=True) if a != b and _VARIANT.sub("", a) != _VARIANT.sub("", b)]
    return len(changed) * 3 <= len(one) and all(_slip(a, b) for a, b in changed)


def _slip(one: str, other: str) -> bool:
    """A letter added, lost or swapped, or "s" for "z". Another letter makes another word: "micro" and "macro"."""
    if not (one + other).isalpha() or one[0] != other[0]:
        return False
    short, long = sorted((one, other), key=len)
    if len(short) == len(long):
        swaps = (short[:at] + short[at + 1] + short[at] + short[at + 2 :] for at in range(min(len(short), 40) - 1))
        return short.replace("z", "s") == long.replace("z", "s") or long in swaps
    return len(short) >= 4 and any(long[:at] + long[at + 1 :] == short for at in range(min(len(long), 40)))
