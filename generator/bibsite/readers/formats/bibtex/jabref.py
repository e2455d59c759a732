"""The tree of groups that JabRef keeps in a comment at the end of a file."""

import re

_GROUP = re.compile(r"(\d+) (\w+):(.*)", re.S)


def groups(comment: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Each group's path by its name, and the paths of the keys that the tree itself lists."""
    paths: dict[str, str] = {}
    members: dict[str, list[str]] = {}
    heading = re.match(r"\s*jabref-meta: (?:grouping|groupstree):", comment)
    if not heading:
        return paths, members
    above: list[str] = []
    # Older versions wrap their lines anywhere.
    for line in re.split(r"(?<!\\);", comment[heading.end() :].replace("\n", "")):
        if (group := _GROUP.match(line.strip())) and int(group[1]):
            name, *details = (part.replace("\\", "") for part in group[3].split("\\;"))
            above[int(group[1]) - 1 :] = [name]
            paths[name] = "/".join(above)
            for key in filter(None, details[1:]) if group[2] == "ExplicitGroup" else ():
                members.setdefault(key, []).append(paths[name])
    return paths, members
