"""Pages as files. Jinja is imported only when something has to be rendered."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bibsite.pages import AnyPage, Frame
from bibsite.render.themes import Theme, doubts
from bibsite.render.themes import load as theme

__all__ = ["Renderer", "Theme", "adopt", "doubts", "prepare", "renderer", "theme"]

Renderer = Callable[[Sequence[AnyPage]], list[list[tuple[str, bytes | Path]]]]

# Each template's code, for as long as the process lasts: a worker compiles early, and `serve` only once.
_COMPILED: dict[str, bytes] = {}


def prepare(frame: Frame, theme: Theme) -> dict[str, bytes]:
    """Make this process's next `renderer` for the theme quick to start. Gives the compiled templates."""
    from bibsite.render.templates import Templates

    renderer(frame, theme)
    Templates(frame, theme, _COMPILED).compile()
    return _COMPILED


def adopt(compiled: dict[str, bytes]) -> None:
    """Use the templates that another process of this build has prepared."""
    _COMPILED.update(compiled)


def renderer(frame: Frame, theme: Theme) -> Renderer:
    """A function that gives the files of each page in a batch, by address. It remembers the parts that pages share."""
    from bibsite.render.files import files
    from bibsite.render.templates import Templates

    templates = Templates(frame, theme, _COMPILED)
    return lambda pages: files(pages, templates)
