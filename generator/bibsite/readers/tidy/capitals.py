"""Venues that a database shouts: "IEEE TRANSACTIONS ON PONDS" is "IEEE Transactions on Ponds".

Only case changes, so a venue keeps its address. A word that may be an acronym keeps its capitals.
"""

import re
from functools import lru_cache

from bibsite.patterns import lazy
from bibsite.readers.tidy.wording import Fields

_MINOR = frozenset(
    """a an and as at by for from in into of on or the to with
    aux da das de dei del della der des di die dos du e el em en et fuer fur für het im la las le les los para por sur
    und van voor y zur""".split()
)
_SHORT_WORDS = frozenset(
    """age aid air art big bio car day ear eco end era eye far gas gut ice its jet law low man mid net new non oil old
    one our pt ray sea set sex six ten two use vol war way web
    first fifth sixth eighth depth length width worlds rhythm""".split()
)
# These could pass for words.
_ACRONYMS = frozenset(
    """aaai aiaa aims asce asee asme cirp eacl embo eurasip faseb febs fems iapr ieee ieice ifac ifip
    informs isprs jama lrec mdpi naacl plos siam spie unesco usenix""".split()
)
_SPELT = {"peerj": "PeerJ", "arxiv": "arXiv", "biorxiv": "bioRxiv", "medrxiv": "medRxiv"}
_PROSE = lazy(r"\b(?:AND|OF|ON|THE|FOR|IN|UND|JOURNAL|LETTERS|REVIEWS?|RESEARCH|SCIENCES?)\b|[A-Z]{12}")
_WORD = lazy(r"\w+(?:['’]S\b)?")
_ORDINAL = lazy(r"\d+(?:ST|ND|RD|TH)")
_ROMAN = lazy(r"X{0,3}(?:IX|IV|V?I{0,3})")
_SAYABLE = lazy(
    r"""(?:[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnpqtw]|s[cpt]r|sch|[cpt]hr|[dt]w|[gk]n|ps|rh|wr|[^aeiou])?  # its start
        [aeiouy] (?:.*[aeiouy])?
        (?:[cgpst]h|[cfglnprsx]h?t|[clnrs]k|[lnrw]d|[lr][fmp]|[ms]p|n[cg]h?|[grw]n|[rt]ch|[lnr]th|rld|ll|ff|rg|sm|thm
           |[^aeiouy])? s?  # its end""",
    re.X,
)
# A meeting's short name: "... (ICOP)", "..., POND 2019", "POND '19: ...".
_SHORT_NAME = lazy(
    r"""(?:^|\(|[,:]\ |\ -\ ) ([\w&/-]{1,12}) \ ?['’]?(?:\d\d){1,2} (?=[),:]|$)
      | \( ([\w&/-]+) \)
      | - (\w+) \ \d{4}$
      | (?:CONFERENCE|WORKSHOP|SYMPOSIUM) .* ,\ (\w{1,7})$""",
    re.X,
)


def tidy(fields: Fields) -> None:
    for field in ("container_title", "event_title", "series"):
        venue = fields[field]
        # Web of Science shouts every name. Elsewhere "ACM SIGPOND" is as its owner wrote it.
        if venue.isupper() and (_PROSE.search(venue) or _is_from_web_of_science(fields)):
            fields[field] = quiet(venue)


def _is_from_web_of_science(fields: Fields) -> bool:
    return fields["format"] == "wos" or any(identifier.scheme == "wos" for identifier in fields["identifiers"])


@lru_cache(maxsize=4096)
def quiet(venue: str) -> str:
    if len(venue) > 500:
        return venue
    short_names = {word for match in _SHORT_NAME.findall(venue) for word in _WORD.findall("".join(match))}

    def recased(match: re.Match[str]) -> str:
        word, before, after = match[0], venue[: match.start()], venue[match.end() :]
        lower = word.lower()
        if lower.upper() != word or (word in short_names and lower != "vol"):
            return word
        if lower in _MINOR and after.startswith((" ", "-")) and not (word == "A" and after[0] == "-"):
            opens = not before.strip("0123456789 ") or before.endswith((": ", "(", " - ", ". "))
            return word.capitalize() if opens or (word == "THE" and before.endswith("-")) else lower
        if _ORDINAL.fullmatch(word):
            return lower
        return _SPELT.get(lower) or (word if _is_acronym(word) else word.capitalize())

    return _WORD.sub(recased, venue)


def _is_acronym(word: str) -> bool:
    lower = word.lower()
    if lower in _SHORT_WORDS or not word.isascii() or "'" in word:
        return False
    if len(word) <= 3 or lower in _ACRONYMS or not word.isalpha() or _ROMAN.fullmatch(word):
        return True
    if word.startswith("SIG"):  # the ACM's groups
        return not word.startswith(("SIGN", "SIGHT", "SIGMA"))
    return len(word) <= 6 and not _SAYABLE.fullmatch(lower)
