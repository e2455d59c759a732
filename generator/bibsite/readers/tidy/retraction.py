"""Whether the work was retracted, where a title or a column says so. A notice of retraction is not itself retracted."""

import re
from typing import Any

from bibsite.readers.values import flags

_RETRACTED = re.compile(
    r"""^RETRACTED(?:\ [A-Z]+)?\ ?:          # RETRACTED ARTICLE: Reeds. Not in lower case, as some notices have that.
      | ^(?i:\[retracted(?:\ article)?\])    # [Retracted] Reeds
      | (?i:\[retraction\ in\ [^\]]*\d{4})     # Reeds. [Retraction in Ponds. 2005;18:1]
      | (?i:\(retracted\ article[.)])        # Reeds (Retracted article. See vol. 7, pg. 3, 2020)
    """,
    re.X,
)
_NOTICE = re.compile(
    r"""^retraction (?:\ not(?:e|ice))? (?:\ (?:to|of|for))? \ ?[:"“'‘]  # Retraction Note: Reeds
      | ^retraction (?:\ not(?:e|ice)\b | \.?$)                          # Retraction notice to Reeds
      | \(retraction\ of\ vol                                            # Reeds (Retraction of vol 7, pg 3, 2020)
    """,
    re.I | re.X,
)
_COLUMNS = ("retracted", "is_retracted", "is retracted")


def tidy(fields: dict[str, Any]) -> None:
    if fields["ruling"] and fields["retracted"] is not None:
        return
    title = fields["title"].plain
    mentioned = "retract" in title.lower()
    if fields["genre"] == "Retraction" or (mentioned and _NOTICE.search(title)):
        fields["retracted"] = False
    elif (mentioned and _RETRACTED.search(title)) or _in_a_column(fields["custom"]):
        fields["retracted"] = True


def _in_a_column(custom: tuple[tuple[str, str], ...]) -> bool:
    return any(name.lower() in _COLUMNS and flags.yes_or_no(value) for name, value in custom)
