"""Where one name ends and the next begins."""

import re
from functools import lru_cache

from msgspec import structs

from bibsite.names import asides, capitals, dress, organisations
from bibsite.names.name import EAST_ASIAN, OTHERS, Credit
from bibsite.names.parts import PARTICLES, SUFFIX
from bibsite.names.single import AND_OTHERS, TRAILING_OTHERS, ordinary, organisation, parse
from bibsite.patterns import lazy

_SEPARATOR = lazy(r"\s*([|\n、]|,?\s(?:and|AND|&|und)\s)\s*")
_SEMICOLON = lazy(r"\s*;\s*(?:and |& )?")
_WIDE_SIGNS = str.maketrans({"，": ",", "；": ";", "＆": " & ", "\u3000": " "})
_FURTHER_NUMBERS = lazy(r"(?<=[^\W\d]{2}\d)(?:,\d)+\b")  # of affiliations: "Ida Voss1,2"
# Scopus has written "S., Quill, Sandrine" since 2025.
_REPEATED_INITIALS = lazy(r"(?:^|(?<=;)|(?<= and )) ?([^\W\d])\.(?:[ -]?\w{1,2}\.)*, (?=[^,;]+, \1)")
# Signs in brackets part no names, so others stand in for them while a list is cut.
_SIGNS, _STAND_INS = " ,;、|", "\ue001\ue002\ue003\ue004\ue005"
_HIDE, _SHOW = str.maketrans(_SIGNS, _STAND_INS), str.maketrans(_STAND_INS, _SIGNS)
# A Spanish second family name may be shortened ("Olmedo V., Rosa M."), and "Brandt V, Otis K." is the fifth.
_ENDS_LIKE_A_SURNAME = lazy(r"(?:[aoz]|[aeo]s) \w\.$| V$")
_FOUR_WORDS = lazy(r"[^\W\d]{2,} [\w'’-]{2,}, [^\W\d]{2,} [\w'’-]{2,}")  # "Ida Voss, Otis Brandt"
_IBERIAN_ENDING = lazy(r"(?:[ao]|[aeií]z|[aeo]s|[áéíó]n)[ ,]*$")
_MIDDLE_INITIALS = lazy(r"\w{2,} (?:\w\. ?)+[\w'’-]{2,}")  # "Ida K. Voss"
_PARTNERS = lazy(r"[A-Z]\w+(?:, [A-Z]\w+)+")  # of a firm: "Reed, Sedge, Moss, Fern"
# These end a pair of given names far more often than they are family names.
_SECOND_GIVEN_NAMES = frozenset(
    """Alberto Ana Angel Ángel Ann Anne Antonio Augusto Carlos Carmen Cristina Eduardo Elena Enrique Felipe Fernando
    Francisco Guilherme Henrique Ignacio Isabel Javier Jose José Luis Luisa Luiz Manuel Maria María Marie Miguel Pablo
    Paula Paulo Pedro Teresa""".split()
)
# A Chinese or Korean name in full: a common family name, and one or two more characters.
_WHOLE_NAME = lazy(
    "[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖田董袁潘于蒋蔣蔡余杜"
    "叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严"
    "武戴莫孔向汤洪赖賴김이박최정강조윤장임한오서신권황안송류홍][\u3400-\u9fff\uac00-\ud7af]{1,2}[*†#]?"
)
_WHOLE_JAPANESE_NAME = lazy("[\u3400-\u9fff]{1,3} [\u3040-\u9fff]{1,4}|[\u3400-\u9fff]{4,6}")


def parse_list(written: str) -> tuple[Credit, ...]:
    """Names that somebody typed or a table holds, separated by semicolons, "and" or commas."""
    written, others = _prepared(written)
    if ";" in written:
        return _between_semicolons(written) + others
    return _parsed([name for piece in _pieces(written) for name in _comma_separated(piece)]) + others


@lru_cache(maxsize=2**16)
def parse_field(written: str) -> tuple[Credit, ...]:
    """What stands where one name is expected: that name, unless it is plainly several."""
    if credit := ordinary(written):
        return (credit,)
    written, others = _prepared(written)
    return _between_semicolons(written, typed=bool(others)) + others


def parse_literal(written: str) -> tuple[Credit, ...]:
    """What is marked as not to be split, by BibTeX's braces for one: an organisation, unless it can only be people."""
    credits = parse_field(written)
    people = [credit.name for credit in credits if _is_person(credit)]
    if credits == (OTHERS,) or (people and OTHERS in credits):
        return credits
    is_list = len(people) > 1 and _are_names(credits) and not _PARTNERS.fullmatch(written)
    if not is_list:
        return (structs.replace(organisation(written), guess="whole" if _may_be_two(written) else ""),)
    # Nothing but the words themselves tells "Ida Voss and Otis Brandt" from "Black Rock and Blue Harbour".
    if len(credits) == 2 and not re.search("[.,;]", written) and _SEPARATOR.search(written):
        return (structs.replace(organisation(written), guess="whole"),)
    return credits


def _prepared(written: str) -> tuple[str, tuple[Credit, ...]]:
    """The list as it is cut, and `OTHERS` if it ends in "et al."."""
    written = _REPEATED_INITIALS.sub("", dress.unwrapped(written).translate(_WIDE_SIGNS).strip())
    written = dress.without_missing_given_names(written)
    written, more = TRAILING_OTHERS.subn("", _FURTHER_NUMBERS.sub("", written))
    if not asides.BRACKETED.fullmatch(written):
        written = asides.BRACKETED.sub(lambda aside: aside[0].translate(_HIDE), written)
    return written, (OTHERS,) if more else ()


def _parsed(names: list[str]) -> tuple[Credit, ...]:
    return tuple([parse(name.translate(_SHOW)) for name in names if name.strip(" ,.") or "..." in name])


def _between_semicolons(written: str, typed: bool = False) -> tuple[Credit, ...]:
    return tuple([credit for part in _SEMICOLON.split(written) for credit in _one_or_several(part, typed)])


def _one_or_several(written: str, typed: bool) -> tuple[Credit, ...]:
    if credit := ordinary(written):
        return (credit,)
    pieces = _pieces(written)
    # "Ida Voss, Otis Brandt" could be one inverted name, but hardly before "and Bea Quill".
    typed = typed or (len(pieces) == 2 and "," not in pieces[1])
    names = [name for piece in pieces for name in (_comma_separated(piece) if typed or _is_list(piece) else [piece])]
    if len(names) > 1 and _are_names(credits := _parsed(names)):
        unsure = typed and any(len(_comma_separated(piece)) > 1 and not _is_list(piece) for piece in pieces)
        return (structs.replace(credits[0], guess="cut"), *credits[1:]) if unsure else credits
    if _may_be_two(written):
        return (structs.replace(parse(written), guess="whole"),)
    return _parsed([written])


def _may_be_two(written: str) -> bool:
    """ "Ida Voss, Otis Brandt" may, but two family names and two given names are usual in Spanish and Portuguese."""
    if not _FOUR_WORDS.fullmatch(written) or len(_words(written.replace(",", ""))) < 4:
        return False
    first, second = written.split(", ")
    if _IBERIAN_ENDING.search(first) or _are_given_names(second, first):
        return False
    return all(_is_person(parse(part)) for part in (first, second))


def _is_list(written: str) -> bool:
    """Whether there is more to it than a family name, a comma and given names."""
    if _whole_names(written):
        return True
    if "," not in written:
        return False
    parts = _comma_parts(dress.without_catalogue_notes(dress.without_honours(written)))
    if len(parts) != 2:
        return len(parts) > 2
    return _initials_show_two(*parts)


def _initials_show_two(first: str, second: str) -> bool:
    """Family names hold no initials, so "I. Voss, O. Brandt" and "Voss IK, Brandt O" are two people each."""
    longest = 2 if f"{first}{second}".isupper() else 4
    one, other = (
        [capitals.is_initials(word) and ("." in word or len(word) <= longest) for word in _words(part)]
        for part in (first, second)
    )
    if len(one) < 2 or len(other) < 2 or all(one) or all(other):
        return False
    if one[-1]:
        return other[-1] and not _ENDS_LIKE_A_SURNAME.search(first)
    return (one[0] and other[0]) or bool(_MIDDLE_INITIALS.fullmatch(first))


def _are_names(credits: tuple[Credit, ...]) -> bool:
    """Whether cutting gave names, and not the pieces of one such as "Department of Ponds, Fens and Bogs"."""
    signing = [
        credit == OTHERS or _is_person(credit) or organisations.is_team(credit.name.family) for credit in credits
    ]
    if all(signing) or not signing[0]:
        return all(signing)
    people = sum(map(_is_person, credits))
    unclear = len(credits) - people - sum(credit.name.organisation for credit in credits)
    return people >= 2 + unclear


def _is_person(credit: Credit) -> bool:
    name = credit.name
    if name.organisation or not name.given:
        return not name.organisation and bool(EAST_ASIAN.fullmatch(name.family[1:]))
    whole = f"{name.given} {name.family}"
    if name.family.islower() != name.given.islower() or any(map(str.isdigit, whole)):
        return False
    return not organisations.has_common_noun(f"{whole} {name.particle}")


def _whole_names(written: str) -> list[str]:
    """Chinese names may be parted by a comma or a space, and so may the two parts of one."""
    if written.isascii():
        return []
    names = [name.strip() for name in written.split(",")]
    if len(set(names)) > 1 and all(map(_WHOLE_JAPANESE_NAME.fullmatch, names)):
        return names
    names = written.replace(",", " ").split()
    return names if len(set(names)) > 1 and all(_WHOLE_NAME.fullmatch(_bare(name)) for name in names) else []


def _bare(written: str) -> str:
    return asides.BRACKETED.sub("", written.translate(_SHOW))


def _words(written: str) -> list[str]:
    """The words that count in telling a whole name from a part of one."""
    words = re.sub(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z]{2})", " ", _bare(written)).split()
    return [word.rstrip("*†") for word in words if word.lower() not in PARTICLES and not SUFFIX.fullmatch(word)]


def _pieces(written: str) -> list[str]:
    """Cut at separators, but not between an organisation and a lone word: "Food and Drug Administration"."""
    first, *rest = _SEPARATOR.split(written)
    pieces = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        sides = pieces[-1][-200:], piece
        if separator.strip() in ("and", "&") and any(
            lone.isalpha() and organisations.named_in(_bare(other)) and "," not in other
            for lone, other in (sides, sides[::-1])
        ):
            pieces[-1] += f" {separator.strip()} {piece}"
        else:
            pieces.append(piece)
    return pieces


def _comma_parts(written: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(str.strip, written.split(","))):
        if parts and SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


def _comma_separated(written: str) -> list[str]:
    """Commas part names ("Ida Voss, Otis Brandt"), a name ("Voss, Ida"), or both ("Voss, I., Brandt, O.")."""
    if whole_names := _whole_names(written):
        return whole_names
    parts = _comma_parts(dress.without_honours(written))
    names: list[str] = []
    awaits_given = False
    for part in parts:
        words = _words(part)
        initials = all(capitals.is_initials(word) for word in words)
        if awaits_given or (names and initials and "," not in names[-1]):
            names[-1] += f", {part}"
            awaits_given = False
        else:
            names.append(part)
            is_whole = EAST_ASIAN.fullmatch("".join(words)[1:].rstrip("#")) or AND_OTHERS.fullmatch(part)
            awaits_given = len(words) == 1 and not is_whole
    # "Olmedo Varela, Rosa": a lone word cannot be a name of its own after a full one.
    if len(parts) == len(names) == 2 and (awaits_given or _are_given_names(parts[1], parts[0])):
        return [written]
    return names


def _are_given_names(written: str, before: str) -> bool:
    """ "Rosa Maria" and "Rosa M." are, after "Olmedo Varela"."""
    last = (_words(written) or [""])[-1]
    is_given = last in _SECOND_GIVEN_NAMES or (capitals.is_initials(last) and "." in last)
    return is_given and not any(map(capitals.is_initials, _words(before)))
