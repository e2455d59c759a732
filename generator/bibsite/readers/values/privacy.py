"""The fields that people keep for themselves."""

import re

_PRIVATE = re.compile(
    r"""files? | file[-_ ]attachments | local-url | bdsk-.* | owner
      | annote | annotations? | comments?(-.*)? | review | notes | (research|my)[-_ ]?notes?
      | .*(private|e-?mail).* | correspondence[-_ ]address\d?""",
    re.X,
)


def is_private(field: str) -> bool:
    """By its name, in lower case."""
    return bool(_PRIVATE.fullmatch(field))
