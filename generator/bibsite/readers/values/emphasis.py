"""Markdown within one field, such as a title or a venue, as the tags that `text.markup` reads."""

import re

_EMPHASIS = re.compile(r"(?<![\w*\\])(\*\*?|__?)(?=[^\s*_,])([^*_$]+)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?://|[/#])(?>[^()\s]|\([^()\s]*\))*+(?: \"[^\"]*\")?\)")


def emphasised(markdown: str) -> str:
    return _EMPHASIS.sub(lambda found: "<{0}>{1}</{0}>".format("ib"[len(found[1]) - 1], found[2]), unlinked(markdown))


def unlinked(markdown: str) -> str:
    """Each link is its text."""
    return _LINK.sub(r"\1", markdown)
