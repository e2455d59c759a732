"""Pages as files. Jinja is imported only when something has to be rendered."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bibsite.pages import AnyPage, Frame
from bibsite.render.themes import Theme, doubts
from bibsite.render.themes import load as theme

__all__ = ["Renderer", "Theme", "doubts", "prepare", "renderer", "theme"]

Renderer = Callable[[Sequence[AnyPage]], list[list[tuple[str, bytes | Path]]]]


def prepare(frame: Frame, theme: Theme) -> None:
    """Make this process's next `renderer` for the theme quick to start."""
    from bibsite.render.templates import Templates

    renderer(frame, theme)
    Templates(frame, theme).compile()


def renderer(frame: Frame, theme: Theme) -> Renderer:
    """A function that gives the files of each page in a batch, by address. It remembers the parts that pages share."""
    from bibsite.render.files import files
    from bibsite.render.templates import Templates

    templates = Templates(frame, theme)
    return lambda pages: files(pages, templates)
