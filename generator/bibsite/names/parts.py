"""Which words of one bare name are the family name, the given names, a particle and a suffix."""

from itertools import groupby

from bibsite.names import capitals, organisations
from bibsite.names.name import EAST_ASIAN, TIE, Name
from bibsite.patterns import lazy

PARTICLES = frozenset(
    "af al av da dal das de degli dei del dela della den der des di do dos du el la le lo op ten ter "
    "te van vande vanden vander vom von zu zum zur".split()
)
_START_A_SURNAME = frozenset("St. St Mc Mac Ó Ní".split())
_FOLLOW_A_SURNAME = frozenset("y i e Filho Júnior Junior Sobrinho".split())
SUFFIX = lazy(r"(?:[JS]n?r\.?|JR\.?|II|III|IV|2nd|3rd|[4-9]th)")
_GLUED_INITIAL = lazy(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z])|(?<=\b[A-Z][a-z]\.)(?=[A-Z])")
_FULL_STOP = lazy(r"(?:(?<=[a-z]{4})|(?<=[A-Za-z][a-z][aeiy]))\.$")


def split(written: str) -> Name:
    parts = [part for part in map(str.strip, written.replace("，", ",").split(",")) if part] or [""]
    whole = written.replace(TIE, " ")
    # "Group, Ida" is a person; "Pond Group, Leeds" is not.
    if organisations.named_in(whole):
        if len(parts) == 2 and organisations.was_inverted(*parts):
            return Name(f"{parts[1]} {parts[0]}".replace(TIE, " "), organisation=True)
        legal = parts[-1].lower().rstrip(".") in organisations.LEGAL_FORMS
        if " " in parts[0].replace(TIE, " ") or len(parts) == 1 or legal:
            return Name(whole, organisation=True)
    parts[-1] = _FULL_STOP.sub("", parts[-1])
    suffix = next((part for part in parts[1:] if SUFFIX.fullmatch(part)), "")
    if len(parts) == 2 and " " not in parts[0] and suffix.isupper():
        suffix = ""  # "Voss, IV" has initials, as "Voss, Ida, IV" has a suffix.
    elif suffix:
        parts.remove(suffix)
    if len(parts) > 1:
        return person(parts[0], " ".join(parts[1:]), suffix=suffix)
    return _from_reading_order(_GLUED_INITIAL.sub(" ", parts[0].replace(". -", ".-")).split(), suffix)


def _from_reading_order(words: list[str], suffix: str) -> Name:
    if len(words) > 2 and SUFFIX.fullmatch(words[-1]):
        *words, suffix = words
    if len(words) < 2:
        whole = "".join(words)
        return Name(whole.replace(TIE, " "), organisation=True) if TIE in whole else person(whole, "", suffix=suffix)
    if EAST_ASIAN.fullmatch("".join(words)):
        return Name(words[0], "".join(words[1:]))
    shouting, whispering = "".join(words).isupper(), "".join(words).islower()
    if not shouting and (marked := _marked_family(words)):
        return person(*marked, suffix=suffix)
    cut = len(words)
    while cut > 1 and capitals.end_a_name(words[cut - 1], shouting):
        cut -= 1
    if cut < len(words) and not (capitals.is_initials(words[0]) and ("." in words[0] or len(words[0]) == 1)):
        return person(" ".join(words[:cut]), " ".join(words[cut:]), suffix=suffix)
    # A capital particle may be a given name ("Van Morrison", "Le Song"), so it counts only after one.
    start = next(
        (
            index
            for index, word in enumerate(words[:-1])
            if (word.islower() and not whispering and len(word.rstrip(".")) > 1)
            or (word.lower() in PARTICLES and (index or word.islower()))
            or (index and word in _START_A_SURNAME and not capitals.is_initials(words[index + 1]))
            or (index and words[index + 1] in _FOLLOW_A_SURNAME)
        ),
        len(words) - 1,
    )
    return person(" ".join(words[start:]), " ".join(words[:start]), suffix=suffix)


def _marked_family(words: list[str]) -> tuple[str, str] | None:
    """The family and given name, where capitals at either end mark the first: "LE GALL Jean", "Jean DUPONT"."""
    runs = [list(run) for _, run in groupby(words, capitals.could_be_shouted)]
    if len(runs) == 2:
        family, given = runs if capitals.could_be_shouted(words[0]) else runs[::-1]
        if not given[-1].islower() and capitals.is_family_name(family[-1], " ".join(given)):
            return " ".join(family), " ".join(given)
    return None


def person(family: str, given: str, particle: str = "", suffix: str = "") -> Name:
    """Give a name its usual case, and move particles and suffixes to their own parts."""
    surnames = (capitals.quiet(family) if given and family.isupper() else family).split()
    givens = given.replace(". -", ".-").split()
    if not suffix and len(givens) > 1 and SUFFIX.fullmatch(givens[-1]):
        suffix = givens.pop()
    if not suffix and len(surnames) > 1 and SUFFIX.fullmatch(surnames[-1]):
        suffix = surnames.pop()
        surnames[-1] = surnames[-1].rstrip(",")
    particles = particle.split()
    while len(givens) > 1 and (givens[-1] in PARTICLES or givens[-1] in ("'t", "’t")):  # "Beethoven, Ludwig van"
        particles.insert(0, givens.pop())
    while len(surnames) > 1 and surnames[0].islower() and not surnames[-1].islower():
        particles.append(surnames.pop(0))
    given = " ".join(capitals.given_name(word, family) for word in givens)
    family, given, particle = (part.replace(TIE, " ") for part in (" ".join(surnames), given, " ".join(particles)))
    return Name(family, given, particle, suffix)
