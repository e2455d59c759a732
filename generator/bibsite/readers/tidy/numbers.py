"""Volumes, issues, pages and standard numbers, without what they were dressed in."""

import re

from bibsite.patterns import lazy
from bibsite.readers.tidy.wording import Fields, unique

_VOLUME = "volumes?|vols?|v|band|bd|jahrgang|jg|tome?|tomo|t"
_ISSUE = "issues?|iss|number|n[uú]m|nos?|nr|n[°º]?|heft|h|#|№"
_PAGES = r"pages?|pp?(?=[. ])|seiten?|(?-i:S)(?=\.)"  # "S12" and "P12" are pages of supplements and posters
_ARTICLE = r"(?:article|art|paper)\.?(?: (?:number|no|nr|id))?"
_LABELS = {
    "volume": _VOLUME,
    "issue": _ISSUE,
    "series_number": f"{_VOLUME}|{_ISSUE}",
    "number": "number|no|nr",
    "chapter": "chapter|chap|ch|kapitel|kap",
    "pages": f"{_PAGES}|{_ARTICLE}",
}
# A label is set off from its number, so "V2" and "NO-7" stay.
_LABELLED = {
    field: lazy(rf"(?i:{label})(?:[.:] ?#?| #?|(?<=[#№°º])|(?<=[Vv]ol))(?=[A-Za-z]{{0,2}}\d|[IVXLC]+\b)")
    for field, label in _LABELS.items()
}
_VOLUME_AND_ISSUE = lazy(rf"(\d+)(?: ?\((\d{{1,3}}(?:[-–/]\d+)?)\)|,? (?:{_ISSUE})\.? ?(\d+))", re.I)
_ARTICLE_NUMBER = lazy(rf"(?i:{_ARTICLE})[.:]? #?([A-Za-z]*\d\w*)")
_FROM_SPREADSHEET = lazy(r"(\d+)\.0")
_PLAIN_PAGES = lazy(r"\d+(?:-\d+)?")
_DASH = lazy(r" ?(?:-+|[‐‑‒–—−]) ?")
_ISBN = lazy(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?!\d)")
_ISSN = lazy(r"(?<![\d-])(\d{4})-?(\d{3}[\dXx])(?![\d-])")


def tidy(fields: Fields) -> None:
    if labelled := _ARTICLE_NUMBER.fullmatch(fields["pages"]):
        fields["pages"] = fields["article_number"] = labelled[1]
    elif fields["article_number"]:
        fields["article_number"] = _undressed(fields["article_number"], "pages")
        fields["pages"] = fields["pages"] or fields["article_number"]
    for field in _LABELLED:
        if fields[field] and not _PLAIN_PAGES.fullmatch(fields[field]):
            fields[field] = _undressed(fields[field], field)
    if both := _VOLUME_AND_ISSUE.fullmatch(fields["volume"]):
        issue = both[2] or both[3]
        if fields["issue"] in ("", issue):
            fields["volume"], fields["issue"] = both[1], issue
    if fields["volume"] == fields["issue"] == "0":  # publishers' numbers for what is ahead of print
        fields["volume"] = fields["issue"] = ""
    if fields["page_count"] == "0":  # some publishers write it where they have no count
        fields["page_count"] = ""
    if fields["isbns"] or fields["issns"]:
        numbers = "; ".join((*fields["isbns"], *fields["issns"])).upper()
        fields["isbns"] = unique(_ISBN.findall(numbers))
        fields["issns"] = unique(f"{first}-{last}" for first, last in _ISSN.findall(numbers))


def _undressed(written: str, field: str) -> str:
    if label := _LABELLED[field].match(written):
        written = written[label.end() :]
    if field in ("volume", "issue", "pages") and (whole := _FROM_SPREADSHEET.fullmatch(written)):
        return whole[1]
    return _DASH.sub("-", written).strip("-") if field == "pages" else written
