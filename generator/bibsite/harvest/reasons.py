"""What a service says in the body of an error, which it may write as JSON, XML or plain text."""

import json
from contextlib import suppress

from lxml import etree

_LONGEST = 300
# ORCID's, then OpenAlex's and Zenodo's, then those of Solr and NCBI.
_KEYS = ("user-message", "developer-message", "message", "msg", "error")
_ELEMENTS = ("{*}user-message", "{*}error", "{*}ERROR", "{*}summary")  # arXiv's error is an entry in a feed


def stated(body: bytes) -> str:
    """The reason on one printable line; empty when none is given."""
    text = body.decode(errors="replace").strip()
    if text.startswith(("{", "[")):
        return _in_json(text)
    if text.startswith("<"):
        return _in_xml(body)
    return "" if "\ufffd" in text else one_line(text)


def one_line(text: str) -> str:
    printable = "".join(sign if sign.isprintable() else " " for sign in text[: 10 * _LONGEST])
    return " ".join(printable.split())[:_LONGEST].rstrip(".")


def _in_json(text: str) -> str:
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        while isinstance(value, dict):
            value = next((value[key] for key in _KEYS if value.get(key)), "")
        return one_line(value) if isinstance(value, str) else ""
    return ""


def _in_xml(body: bytes) -> str:
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(body.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
        return one_line(next((element.text or "" for name in _ELEMENTS for element in root.iter(name)), ""))
    return ""
