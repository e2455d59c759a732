"""What one row says, once the habits of databases, typists and spreadsheet programs are undone."""

import re

from bibsite import dates, names
from bibsite.names import Credit
from bibsite.readers import kinds
from bibsite.readers.kinds import Kind
from bibsite.readers.tables.columns import Meanings
from bibsite.readers.tagged import credits, fields, habits, wos
from bibsite.readers.tagged.fields import Fields, Pairs

_NOTHING = frozenset(("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "-", "–", "—", "?"))
_NUMBERS = ("year", "month", "day", "volume", "issue", "number", "pages", "last_page", "article_number", "pmid")
_DRESSED_NUMBER = re.compile(r"""'?(\d+)(?:[.,]0+)?|="(.*)\"""")
# What a spreadsheet makes of "3-9": "09-Mar", "Mar-09" or a whole date.
_RANGE_AS_DATE = re.compile(r"(\d\d?)[-. ]+([^\W\d]{3})|([^\W\d]{3})[- ]\d\d|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}")
_DATABASES = ("scopus", "embase", "medline", "pubmed", "web of science", "google scholar", "crossref")
_SCOPUS_ID = re.compile(r" \(\d{9,12}\)")
_GLUED_TITLE = re.compile(r"(?:(?:Prof|Dr|Assoc|Asst|Mr|Mrs|Ms)\.(?:-Ing\.)? )+")
_NAME_PREFIXES = ("Mc", "Mac", "De", "Di", "Du", "La", "Le", "Van", "Von", "Fitz", "Al", "El", "Da", "Del")
_EXTRA_LINE = re.compile(r"(?im)^(doi|pmid|pmcid|arxiv|citation key): *(\S+)")
_CITATION = re.compile(r"(\d{4}(?: \w{3}(?: \d\d?)?)?)[^;:.]*;([^(:.]+)(?:\(([^)]*)\))?(?::([^.]+))?")
_EMBASE_ARTICLE = re.compile(r"Article Number: (\w+)")
_SCOPUS_GRANT = re.compile(r"(.+?)(?:, [^,()]{1,20})?(?:, \((.*)\))?")


def interpret(pairs: Pairs, meanings: Meanings) -> Fields:
    found = fields.sort([pair for pair in pairs if pair[1] not in _NOTHING or _is_title(pair[0], meanings)], meanings)
    _undo_spreadsheet(found)
    _read_citations(found)
    if found.first("container_title").lower() in _DATABASES:  # the "Source" of the row, not of the work
        found.put("container_title")
    found.kind = _kind(found)
    _credits(found, glued="Item Title" in meanings and "Item DOI" in meanings)
    _by_type(found)
    if not (found.first("year") or found.first("date")):
        found.move("online_date", "date")
    found.put("keywords", *(value.replace("|", ";") for value in found.all("keywords")))
    habits.comma_keywords(found)
    if re.search(r"(?i)open access|\b(?:gold|green|hybrid|bronze|diamond)\b|all oa", found.first("open_access")):
        found.put("open_access", "yes")
    _funding(found)
    for meaning in ("pdf", "code", "data", "slides", "poster", "video", "website"):
        # The column may only say whether there is such a thing.
        found.put(meaning, *[value for value in found.all(meaning) if re.search(r"[./]\w", value)][:1])
    found.put("url", found.first("url"))
    found.add("identifier", found.first("key") if "openalex.org" in found.first("key") else "")
    return found


def _is_title(name: str, meanings: Meanings) -> bool:
    return meanings.get(name, ("", 0))[0] == "title"


def _undo_spreadsheet(found: Fields) -> None:
    for meaning in _NUMBERS:
        if dressed := _DRESSED_NUMBER.fullmatch(found.first(meaning)):
            found.put(meaning, dressed[1] or dressed[2])
    for meaning in ("pages", "issue", "number"):
        turned = _RANGE_AS_DATE.fullmatch(written := found.first(meaning))
        if turned and (dates.month_number(turned[2] or turned[3]) if turned[2] or turned[3] else True):
            found.put(meaning)
            found.doubts.append(
                f"a spreadsheet has turned the {meaning} into the date {written!r}, which is left out; "
                "format the column as text and type it again"
            )


def _read_citations(found: Fields) -> None:
    """Some producers keep several fields in one cell."""
    for label, value in _EXTRA_LINE.findall(found.first("extra")):  # Zotero
        if label.lower() == "citation key":
            found.put("key", value)
        else:
            found.add(label.lower(), value)
    found.private += [("extra", value) for value in found.all("extra")]
    if found.first("pmid") and (cited := _CITATION.search(found.first("citation")[:1000])):  # PubMed
        date, volume, issue, pages = cited.groups("")
        for meaning, value in (("date", date), ("volume", volume), ("issue", issue)):
            found.add(meaning, value)
        found.add("pages", habits.full_pages(pages))
    else:
        found.custom += [("citation", value) for value in found.all("citation")]
    for source in found.all("container_title")[1:]:  # Embase
        found.add("article_number", *_EMBASE_ARTICLE.findall(source))


def _kind(found: Fields) -> Kind:
    # Zotero writes "journalArticle", and has a second column for the kind of thesis or report.
    written = [re.sub(r"(?<=[a-z])(?=[A-Z])", " ", value[:200]) for value in found.all("type")]
    if written:
        kind = kinds.of(written[0])
        if kind.genre == "Proceedings" and found.first("authors") and found.first("container_title"):
            kind = Kind("paper-conference")
        if not kind.type:
            return kinds.of(*written) if kinds.of(*written).type else Kind("", found.first("type"))
        return habits.refined(kind, " ".join(found.all("type")[1:2]))
    venue = found.first("container_title")
    if re.search(r"(?i)\b(?:conference|workshop|symposium|congress)\b", venue) or found.first("event_title"):
        return Kind("paper-conference")
    numbered = found.first("volume") or found.first("issue")
    return Kind("article-journal") if venue and (numbered or found.first("pmid")) else kinds.UNKNOWN


def _by_type(found: Fields) -> None:
    type_ = found.kind.type
    if type_ in ("thesis", "report"):
        found.move("institution", "publisher")
    found.custom += [("institution", value) for value in found.all("institution")]
    if type_ not in ("report", "patent", "standard") and not found.first("issue") and found.first("volume"):
        found.move("number", "issue")
    if type_ == "book" and not found.first("series"):
        found.move("container_title", "series")
    if type_ not in ("book", "thesis", "report"):
        found.put("page_count")
    if found.first("status") and not dates.status(found.first("status")):
        found.custom.append(("status", found.first("status")))


def _credits(found: Fields, glued: bool) -> None:
    for role in ("authors", "editors", "translators"):
        found.credits[role] = _names(found.first(role), glued)
    found.credits["authors"] = _detailed(found.credits["authors"], found)
    found.credits["authors"] += _names(found.first("coauthors"), glued)
    found.credits["authors"] += map(names.organisation, filter(str.strip, found.first("organisations").split(";")))
    supervisors = _names(found.first("supervisors"), glued)
    found.credits["contributors"] = [names.detailed(credit, role="supervisor") for credit in supervisors]


def _names(written: str, glued: bool) -> list[Credit]:
    written = _SCOPUS_ID.sub("", written)
    if re.fullmatch(r"\[['\"].*['\"]\]", written):  # a list as Python prints it
        written = re.sub(r"['\"], ['\"]", "; ", written[2:-2])
    # PubMed ends "Voss I, Brandt O." with a full stop, and parts a collaboration from the people with a semicolon.
    if written.count(";") == 1 and re.match(r"(?:[^,;]+ [A-Z]{1,4}, )+[^,;]+;", written[:5000]):
        people, _, group = written.partition(";")
        return [*credits.listed(people), *credits.listed(group.rstrip(".") + ";")]
    return credits.listed(_unglued(written) if glued else written)


def _unglued(written: str) -> str:
    """SpringerLink joins names with nothing between them: "Ida VossOtis McBrandt"."""
    cuts = [0]
    written = _GLUED_TITLE.sub(";", written)
    for at in range(1, len(written)):
        if written[at].isupper() and written[at - 1].islower():
            name = written[max(cuts[-1], at - 100) : at].rpartition(";")[2]
            if " " in name and re.split(r"[ -]", name)[-1] not in _NAME_PREFIXES:
                cuts.append(at)
    return ";".join(written[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)) + ";"


def _detailed(authors: list[Credit], found: Fields) -> list[Credit]:
    orcids, corresponding = found.first("orcids"), found.first("corresponding")
    if "orcid.org" in orcids and len(each := orcids.split("|")) == len(authors):  # OpenAlex
        authors = [names.detailed(credit, orcid=orcid) for credit, orcid in zip(authors, each, strict=True)]
    elif orcids:
        authors = wos.with_orcids(authors, orcids)
    if {"true", "false"} >= set(each := corresponding.lower().split("|")) and len(each) == len(authors):
        authors = [names.detailed(c, corresponding=flag == "true") for c, flag in zip(authors, each, strict=True)]
    elif corresponding:
        authors = credits.correspond(authors, re.sub(r"\s*\([^()]*\)", "", corresponding))
    return _affiliated(authors, found.first("addresses"))


def _affiliated(authors: list[Credit], written: str) -> list[Credit]:
    if not written:
        return authors
    if written.startswith("["):  # Web of Science
        return credits.affiliate(authors, wos.addresses(written))
    if written.startswith("("):  # Embase
        return credits.affiliate(authors, credits.parenthesised(written))
    if written.endswith(")") and (each := re.findall(r"([^;()]++) ?\(((?:[^()]|\([^()]*\))*+)\)(?:;|$)", written)):
        named = ((name, place) for name, places in each for place in places.split(";"))  # Dimensions
        if (affiliated := credits.affiliate(authors, named)) != authors:
            return affiliated
    places = written.split(";")  # Scopus and IEEE have one for each author, Scopus with the name in front
    if len(places) != len(authors):
        return authors
    return [names.detailed(c, affiliations=_place(c, place.strip())) for c, place in zip(authors, places, strict=True)]


def _place(credit: Credit, written: str) -> list[str]:
    if written.startswith(credit.name.surname):
        written = re.sub(r"^[^,]*(?:, (?:[^\W\d]{1,2}\.-? ?)+)?(?:,|$)", "", written)
    return [] if written in _NOTHING else [written]


def _funding(found: Fields) -> None:
    written = found.first("funding").replace("|", ";")
    if "[" in written:  # Web of Science
        found.grants = list(wos.grants(written))
        return
    for part in filter(None, map(str.strip, written.split(";"))):
        if named := _SCOPUS_GRANT.fullmatch(part[:500]):  # "Pond Research Council, PRC, (12, 13)"
            found.grants += [fields.grant(named[1], number) for number in (named[2] or "").split(",")]
