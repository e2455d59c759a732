"""What Unicode's CLDR knows of a language. Babel is slow to load, so an English site does without it."""

from functools import cache
from typing import TYPE_CHECKING

from bibsite import languages

if TYPE_CHECKING:
    from babel import Locale

PLURALS = ("zero", "one", "two", "few", "many")  # CLDR's categories, beside "other"


def plural(number: int, language: str) -> str:
    """The number's category, which is what `Intl.PluralRules` gives the scripts."""
    if locale := _locale(language):
        return str(locale.plural_form(number))
    return "one" if number == 1 else "other"


def name(tag: str, language: str) -> str:
    """What `language` calls the language with that tag."""
    locale = _locale(language)
    return str((locale and locale.languages.get(tag.partition("-")[0])) or languages.english_name(tag))


def script(language: str) -> str:
    """Empty unless the language has several: "Hant" for "zh-TW"."""
    locale = _locale(language)
    return (locale and locale.script) or ""


@cache
def _locale(language: str) -> "Locale | None":
    """The nearest that is known; None for English."""
    if language.partition("-")[0].lower() in ("en", ""):
        return None
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return _locale(language.rpartition("-")[0])
