"""Jekyll's Liquid tags and Hugo's shortcodes as plain Markdown. Nothing is run: a tag is translated or dropped."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TAG = re.compile(
    r"""\{%-? (?P<liquid> (?>[^%{]|%(?!\})|\{(?!%))*+ ) %\}             # {% cite voss2020 %}
      | \{\{[<%] (?P<shortcode> (?:[^{}]|\{(?!\{)|\}(?!\}))*? ) [>%]\}\}  # {{< figure src="pond.jpg" >}}
      | \{\{-? \s*+ (?: ["'] (?P<literal> [^"'{}]*+ ) ["'] \s*+ \|        # {{ '/cv/' | relative_url }}
                      | (?: (?P<root> site\.(?:base)?url | base_path ) | (?:site|page|author|post)\. )
                    ) [^{}]*+ \}\}
      | \{: [^{}\n]*+ \}                                                  # {: .notice}
    """,
    re.X,
)
_VARIABLE = re.compile(
    r"\{%-? ?capture [^%]{0,80}%\}.{0,200}?\{%-? ?endcapture ?-?%\}"
)  # a longer one holds text to show
_OPTION = re.compile(r"""([\w-]+) *= *(?:"([^"]*)"|'([^']*)'|(\S+))""")
_COMPUTED = ("for", "if", "unless", "case", "comment")  # what these hold depends on the old site's data
_SILENT = re.compile(
    r"/.*|end\w+|assign|capture|math|callout|alert|spoiler|center|toc|icon|hl|bibliography"
    r"|base_path|section|cols|float|grid|search-\w+|tags"
)
_PLAYERS = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}
# The themes' sample records explain themselves in a box, which people copy along with the rest.
_BOX = re.compile(r"\{\{% ?(callout|alert)\b[^{}]*\}\}([^{}]*)\{\{% ?/\1 ?%\}\}")
_HINT = re.compile(r"[*_](?:Cite|Slides)[*_] button|(?:wowchemy|hugoblox|sourcethemes)\.com")


class Plain(NamedTuple):
    markdown: str
    dropped: tuple[str, ...]  # the names of the tags that showed something


def plain(text: str) -> Plain:
    dropped: list[str] = []
    text = _BOX.sub(lambda box: "" if _HINT.search(box[2]) else box[0], text)
    return Plain("".join(_pieces(_VARIABLE.sub("", text), dropped)), tuple(dict.fromkeys(dropped)))


def _pieces(text: str, dropped: list[str]) -> Iterator[str]:
    done = depth = opened_at = 0
    is_raw = False
    for tag in _TAG.finditer(text):
        words = (tag["liquid"] or tag["shortcode"] or "").strip(" \t\n-").split(None, 1)
        name, arguments = (*words, "", "")[:2]
        if is_raw and name != "endraw":
            continue
        if not depth:
            yield text[done : tag.start()]
        done = tag.end()
        if name in ("raw", "endraw"):
            is_raw = name == "raw"
        elif tag["liquid"] and name.removeprefix("end") in _COMPUTED:
            opened_at = opened_at if depth else done
            depth = max(0, depth + (-1 if name.startswith("end") else 1))
            dropped += [name] if depth == 1 and name in ("for", "if", "unless", "case") else []
        elif not depth:
            yield _translated(name, arguments, dropped) if name else tag["literal"] or ""
    yield _TAG.sub("", text[opened_at:]) if depth else text[done:]  # a block that never ends loses nothing


def _translated(name: str, arguments: str, dropped: list[str]) -> str:
    if name == "include":
        file, arguments = (*arguments.split(None, 1), "", "")[:2]
        name = file.partition(".")[0]
    options = {found[1]: found[2] or found[3] or found[4] or "" for found in _OPTION.finditer(arguments)}
    bare = [word.strip("\"'") for word in _OPTION.sub("", arguments).partition("--")[0].split()]
    first = next(iter(bare), "")
    source = next(filter(None, map(options.get, ("path", "src", "image"))), "")
    link = next(filter(None, map(options.get, ("link", "url", "cta_link"))), "")
    label = next(filter(None, map(options.get, ("text", "cta_text", "title", "caption"))), "")
    if name in ("cite", "reference", "cite_details") and bare:
        return "[" + "; ".join(f"@{key}" for key in bare if not key.startswith("-")) + "]"
    if name in ("highlight", "endhighlight", "/highlight"):
        return f"```{first}"
    if name in ("ref", "relref", "link", "post_url"):
        return first
    if name == "staticref":
        return f'<a href="/{first.lstrip("/")}">'
    if name == "/staticref":
        return "</a>"
    if name in _PLAYERS and (video := options.get("id", first)):
        return f"<{_PLAYERS[name]}{video}>"
    if name in ("video", "audio") and source:
        return f"[{label or source.rpartition('/')[2]}](<{source}>)"
    if name in ("figure", "feature", "card") and source:
        caption = options.get("caption") or options.get("title", "")
        image = f"![{options.get('alt', '').replace(']', '')}](<{_TAG.sub('', source)}>)"
        return f"\n\n{image}\n\n" + (f"[{caption}](<{link}>)\n\n" if caption and link else f"{caption}\n\n")
    if name in ("button", "cta") and link:
        scheme = {"email": "mailto:", "github": "https://github.com/"}.get(options.get("type", ""), "")
        return (
            f"[{label or link}](<{'' if ':' in link else scheme}{link}>)" if options.get("type") != "phone" else label
        )
    if name == "alert" and "content" in options:
        return options["content"]
    if not _SILENT.fullmatch(name):
        dropped.append(name)
    return ""
