"""The preprint servers that records give as journals."""

import re
from functools import lru_cache

from bibsite.patterns import lazy

_SERVER = lazy(
    r"""\W* (?:available\ at\ )? (?:
        (?P<arxiv> arxiv | computing\ research\ repository
            | (?-i:CoRR)\b | (?-i:[Cc]orr)\W*$ | corr\W+(?=abs/|arxiv) )  # "Corr. Sci." and "CORR" are journals
      | (?P<research_square> research\ square\b | res\.?\ sq\b )
      | (?P<iacr> (?:iacr\ )? cryptol\w*\.?\ eprint\b )
      | (?P<other> \w*rxiv | ssrn | authorea | (?:osf|peerj|scielo|jmir)\ preprints | ess\ open\ archive
            | preprints (?=\.org|\W*$|\ \(|\W+\d) )\b  # but not "Preprints of the 9th Pond Congress"
    )""",
    re.I | re.X,
)


@lru_cache(maxsize=4096)
def server(venue: str) -> str:
    """One word for the server, however the venue spells it: "arxiv", "biorxiv". Empty for any other venue."""
    match = _SERVER.match(venue)
    return (match["other"] or match.lastgroup or "").lower() if match else ""
