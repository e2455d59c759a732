"""A DOI's title and abstract, chosen from the several that it may have."""

from bibsite import text
from bibsite.readers import values
from bibsite.scanners.tree import NOTHING, Node
from bibsite.text import Text


def title(titles: Node) -> Text:
    """A title with a type is not the main one, and a subtitle belongs to the title in its language."""
    given = [title for title in titles if values.available(title["title"].text or title.text)]
    main = next((title for title in given if not title["titleType"]), given[0] if given else NOTHING)
    subtitles = (
        title["title"].rich
        for title in given
        if values.term(title["titleType"].text) == "subtitle" and title is not main
        if title["lang"].text == main["lang"].text or not (title["lang"] and main["lang"])
    )
    return text.with_subtitle(main["title"].rich or main.rich, next(subtitles, text.NO_TEXT))


def abstract(descriptions: Node) -> Text:
    typed = [(values.term(found["descriptionType"].text), found["description"] or found) for found in descriptions]
    for wanted in ("abstract", "", "other"):
        if found := next((found for kind, found in typed if kind == wanted and values.available(found.text)), None):
            return found.rich
    return text.NO_TEXT
