"""All that rendering reads from disk: the built-in templates, assets and words, with the owner's on top."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from bibsite import addresses, languages
from bibsite.cite import styles
from bibsite.config import Config
from bibsite.problems import Problem, Refusal, doubt
from bibsite.render import colours, locales, words
from bibsite.render.words import Catalogue

BUILT_IN = "builtin/"  # before a template's name, it means the built-in one even if the owner has replaced it

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the templates; an editable install finds them in the repository.
_FOLDER = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"
_ASSETS = addresses.asset("")  # an asset's path among the templates is its address
_CUSTOM_CSS = addresses.asset("custom.css")
_INDENT = re.compile(r"(?m)^ +")
_IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")


class Theme(Struct, frozen=True, kw_only=True):
    templates: dict[str, str]  # by name
    assets: dict[str, bytes]  # by address
    words: Catalogue
    style: styles.Style
    logo: str  # an address in the site, or a web address
    folder: str  # the owner's templates, for messages


def load(config: Config) -> Theme:
    built_in = {name: data.replace(b"\r\n", b"\n") for name, data in _read(_FOLDER).items()}
    folder = config.path(config.templates)
    own = _read(folder) if folder.resolve() != _FOLDER.resolve() else {}

    templates = {}
    for name, data in built_in.items():
        if _is_template(name):
            templates[name] = templates[BUILT_IN + name] = _INDENT.sub("", data.decode())
    templates |= {name: _text(data, folder / name) for name, data in own.items() if _is_template(name)}

    assets = {name: data for name, data in (built_in | own).items() if name.startswith(_ASSETS)}
    if custom := _custom_css(config):
        assets[_CUSTOM_CSS] = assets.get(_CUSTOM_CSS, b"") + custom
    logo = config.site.logo
    if logo and not logo.startswith(("https://", "http://")):
        image = _named_file(config, "logo", logo, _IMAGES)
        logo = addresses.asset(f"logo{Path(logo).suffix.lower()}")
        assets[logo] = image

    return Theme(
        templates=templates,
        assets=assets,
        words=words_of(config),
        style=style_of(config),
        logo=logo,
        folder=folder.as_posix(),
    )


def words_of(config: Config) -> Catalogue:
    """With `language`, the one that they are in: English, if the site's has none."""
    files = _catalogues(config)
    paths = [folder[tag] for tag in words.languages(config.language) for folder in files if tag in folder]
    catalogue = words.merged((path.as_posix(), _text(_bytes(path), path)) for path in paths)
    return catalogue | {"language": "en" if paths[-1].stem == "en" else config.language}


def doubts(config: Config) -> Iterator[Problem]:
    """A language that has no words."""
    known = {tag for folder in _catalogues(config) for tag in folder}
    nearest = [tag for tag in words.languages(config.language) if tag in known][-1]
    tag = languages.tag(config.language)
    translate = f"translate the words in {config.templates}/words/{tag if languages.is_tag(tag) else '<code>'}.toml"
    if nearest == "zh" and locales.script(config.language) == "Hant" and "zh" not in _catalogues(config)[-1]:
        result = f"Simplified Chinese; {translate}"
    elif nearest != "en" or config.language.partition("-")[0].lower() == "en":
        return
    elif tag.partition("-")[0] in known:
        result = f'English; write language = "{tag}"'
    else:
        result = f"English; choose one of {', '.join(sorted(known))}, or {translate}"
    message = f"there are no words for the language {config.language!r}, so the site is in {result}"
    yield doubt("unknown-language", config.place_of("language"), message)


def _catalogues(config: Config) -> list[dict[str, Path]]:
    """The built-in files of words and then the owner's, by language in lower case."""
    folders = _FOLDER, config.path(config.templates)
    files = [sorted(folder.glob("words/[!.]*.toml")) for folder in folders]
    return [{path.stem.lower(): path for path in paths if path.is_file()} for paths in files]


def style_of(config: Config) -> styles.Style:
    """The site's citation style: a built-in one, or a `.csl` file of the project."""
    name = config.site.style
    return styles.load(str(config.path(name)) if name.lower().endswith(".csl") else name)


def _is_template(name: str) -> bool:
    return name.endswith((".html", ".xml", ".svg", ".jinja", ".txt")) and not name.startswith((_ASSETS, "words/"))


def _read(folder: Path) -> dict[str, bytes]:
    """The templates and assets in a folder, without hidden files and backups."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    wanted = [name for name in sorted(files) if _is_template(name) or name.startswith(_ASSETS)]
    return {name: _bytes(files[name]) for name in wanted if not re.search(r"(^|/)\.|~$", name)}


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as fault:
        raise Refusal(f"{fault.filename}:1: error: cannot be read ({fault.strerror}); check its permissions") from fault


def _text(data: bytes, path: Path) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise Refusal(f"{path.as_posix()}:{line}: error: this is not UTF-8 text; save it as UTF-8") from fault


def _custom_css(config: Config) -> bytes:
    accent = colours.stylesheet(config.site.accent).encode() if config.site.accent else b""
    extra = _named_file(config, "extra_css", config.site.extra_css, (".css",)) if config.site.extra_css else b""
    return accent + extra.removeprefix(b"\xef\xbb\xbf")


def _named_file(config: Config, key: str, name: str, suffixes: tuple[str, ...]) -> bytes:
    """The file that a setting names. It will be published, so it must be what the setting is for."""
    start = f"{config.place_of(key)}: error: `site.{key}`"
    if not name.lower().endswith(suffixes):
        raise Refusal(f"{start} must name a file that ends in {', '.join(suffixes)}, not {name!r}")
    try:
        return config.path(name).read_bytes()
    except (OSError, ValueError) as fault:
        raise Refusal(f"{start} names {name!r}, which cannot be read; give its path from the project") from fault
