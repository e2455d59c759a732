"""The entries that an entry points to by their keys, and the works that it cites."""

import re

from bibsite.connections import BIBTEX_KEY
from bibsite.model import Connection

# By BibLaTeX's `relatedtype`. The last four are not its own, but people define them.
_KINDS = {
    "multivolume": "haspart",
    "reviewof": "reviews",
    "translationof": "istranslationof",
    "translatedas": "hastranslation",
    "bytranslator": "hastranslation",
    "reprintof": "isreprintof",
    "reprintfrom": "isreprintof",
    "origpubas": "isreprintof",
    "origpubin": "isreprintof",
    "reprintas": "hasreprint",
    "erratum": "iscorrectedby",
    "erratumto": "corrects",
    "commenton": "iscommenton",
}


def connections(fields: dict[str, str]) -> tuple[Connection, ...]:
    if "cited-references" in fields:  # Web of Science's, one on each line
        from bibsite.readers.values import references

        cited = fields["cited-references"].replace("{[}", "[").replace("{]}", "]")
        return (*_by_key(fields), *references.of_wos(re.split(r"(?<=\.)\s*\n", cited)))
    return _by_key(fields)


def _by_key(fields: dict[str, str]) -> tuple[Connection, ...]:
    if "crossref" not in fields and "xref" not in fields and "related" not in fields:
        return ()
    related = _KINDS.get(fields.get("relatedtype", "").lower(), "related")
    return tuple(
        Connection(kind, BIBTEX_KEY + key)
        for name, kind in (("crossref", "ispartof"), ("xref", "ispartof"), ("related", related))
        for key in map(str.strip, fields.get(name, "").split(","))
        if key
    )
