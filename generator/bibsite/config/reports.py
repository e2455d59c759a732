"""The `[[sections]]` of a formatted list."""

from msgspec import Struct, field


class Section(Struct, frozen=True, kw_only=True):
    """Takes the works that meet all its conditions and are in no earlier section. In a list, any value will do."""

    title: str
    types: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    venues: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)  # a custom field's name, and the value that it must have
    open_access: bool | None = None

    def __post_init__(self) -> None:
        if not self.title.strip():
            raise ValueError("a section's `title` cannot be empty")
