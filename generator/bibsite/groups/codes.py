"""Groups that are the classes of a scheme with dotted codes, such as 1.2.10, H.3.3 or cs.LG."""

import re
from collections import Counter, defaultdict

from bibsite import limits
from bibsite.config.groups import Grouping
from bibsite.groups.forest import Node, Tree
from bibsite.groups.renaming import name_key

_CODED = re.compile(
    r"""(?P<code> [\w+-]+ (?:\.[\w+-]+)+ | \d+ ) \.?  # 1.2.10. or 3
        (?: :? \s+ (?:[-–]\s+)? (?P<caption> \S.* ) )?  # Vowels""",
    re.VERBOSE,
)


class Scheme:
    """Gathers the classes of one grouping. A class has the address that its bare code has as an ordinary group."""

    def __init__(self, grouping: Grouping, tree: Tree) -> None:
        self._tree = tree
        self._chosen = {name_key(code): caption.strip() for code, caption in grouping.captions.items()}
        self._codes: dict[Node, str] = {}
        self._captions: defaultdict[Node, Counter[str]] = defaultdict(Counter)

    def group(self, written: str, caption: str = "") -> Node:
        """The class of a code, which its caption may follow. Those that enclose it are made too."""
        coded = _CODED.fullmatch(written)
        parts = coded["code"].split(".")[: limits.NESTING] if coded else [written.removesuffix(".") or written]
        node = None
        for depth in range(1, len(parts) + 1):
            code = ".".join(parts[:depth])
            parent, node = node, self._tree.at([code])
            node.parent = node.parent or parent
            self._codes.setdefault(node, code)
        assert node is not None
        if coded and coded["caption"]:
            caption = coded["caption"]
            node.spare_stems.add(name_key(written))
        if caption:
            self._captions[node][caption] += 1
        return node

    def name_classes(self) -> None:
        """The owner's caption follows the code, or else the records' commonest."""
        for node, code in self._codes.items():
            counts = self._captions[node]
            commonest = min(counts, key=lambda caption: (-counts[caption], caption), default="")
            caption = self._chosen.get(name_key(code), commonest)
            node.chosen_name = f"{code} {caption}".strip()
            node.names.append(code)
