"""What capitals in a name are: initials ("Voss IK"), or a name that is shouted ("Wei LI", "VOSS, IDA")."""

import re

from bibsite.patterns import lazy

_INITIALS = lazy(r"(?:[^\W\d_]\.?-?){1,4}")
_TRANSLITERATED_INITIALS = lazy(r"(?:Y[aeou]|[CKSTZ]h|Ts)\.")
_PRONOUNCEABLE = lazy(r"[B-DF-HJ-NP-TV-Z]{1,2}[AEIOUÀ-Ü]{1,2}[A-Z]?|NG|OH|AN")
_SYLLABLE = "(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?(?:a[io]?|ang?|e|eng?)|[iu]n?|ing|i?ong|ou?|[eu]i|iu|uo)"
_PINYIN = lazy(rf"{_SYLLABLE}(?:[ -]?{_SYLLABLE})?")
# Beside a word in mixed case, up to three capitals are initials ("Dirac PAM"), but for these family names.
_SHORT_NAMES = frozenset(
    """ABE ALI CAI CAO CHO COX CUI DAI DAS FAN FOX GAO GUO HAN HSU ITO JIN KIM KOH LAI LAM LAU LEE LEI LIM LIN LIU LUO
    NIE NIU ONG ONO PAN QIN QIU RAO RAY REN REY ROY SEO SHI SUN TAN WEI XIA XIE XUE YAN YAO YIN YOO ZHU ZOU""".split()
)
_SHORTEST_NAMES = frozenset("DU FU GE GU HE HU JI LI LU LÜ MA NI QI SU WU XU YE YU".split())
_SELDOM_GIVEN = frozenset("Chan Chen Han Huang Kang Li Liu Tan Wang Wu Xu Zhang Zhao Zhou".split())


def is_initials(word: str) -> bool:
    return word.isupper() and bool(_INITIALS.fullmatch(word))


def could_be_shouted(word: str) -> bool:
    return word.isupper() and len(word) > 1 and "." not in word and _has_vowel(word)


def is_family_name(word: str, given: str) -> bool:
    """Whether these capitals mark the family name, beside a given name in mixed case."""
    if word in _SHORTEST_NAMES:
        # "Wei LI" and "Xiaoming MA", but not PubMed's "Wang LI" and "Lima MA".
        telling = word[1] not in "AE" or len(re.findall("[aeiou]+", given)) == 1 or re.search("[XQ]|[Zz]h|ng", given)
        return bool(telling and given not in _SELDOM_GIVEN and _PINYIN.fullmatch(given.lower()))
    return word in _SHORT_NAMES or max(map(len, word.split("-"))) > 3


def end_a_name(word: str, shouting: bool) -> bool:
    """Whether a last word is initials: "Voss JK", "VOSS JK" and "Voss MA" end in them, and "WEI MA" does not."""
    if not is_initials(word):
        return bool(_TRANSLITERATED_INITIALS.fullmatch(word))
    if "." in word or max(map(len, word.split("-"))) == 1:
        return True
    if not shouting:
        return len(word) < 4 or not _has_vowel(word)
    return not _PRONOUNCEABLE.fullmatch(word) and (len(word) == 2 or not _has_vowel(word))


def given_name(word: str, family: str) -> str:
    """ "JK" and "J.K." are "J. K."; in "VOSS, ZOE" and "WANG, LI" the given name is a name."""
    if not word.isupper():
        return word
    shouting = family.isupper() and len(family) > 1
    letters = sum(letter.isalpha() for letter in word)
    if shouting and letters == 2 and _PINYIN.fullmatch(word.lower()) and re.fullmatch(_SYLLABLE, family.lower()):
        return word.title()
    if is_initials(word) and ("." in word[:2] or letters <= (2 if shouting else 3) or not _has_vowel(word)):
        return "-".join(" ".join(f"{letter}." for letter in part if letter != ".") for part in word.split("-"))
    return quiet(word)


def quiet(shouted: str) -> str:
    return re.sub(r"\bMc([a-z])", lambda found: "Mc" + found[1].upper(), shouted.title())


def _has_vowel(word: str) -> bool:
    return not (word.isascii() and set(word).isdisjoint("AEIOUY"))
