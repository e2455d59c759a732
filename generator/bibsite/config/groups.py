"""The `[[groups]]`, `[automatic]`, `[rename]` and `[members]` tables."""

from typing import Literal

from msgspec import Struct, field

Origin = Literal["units", "grants", "keywords", "collections", "folders"]


class Listed(Struct, frozen=True, kw_only=True):
    """A group that the owner names. If the records give a group of that name, this adds to it."""

    name: str
    parent: str = ""  # the name of the group that encloses it
    works: tuple[str, ...] = ()  # by identifier or key
    members: tuple[str, ...] = ()  # by name, ORCID iD or slug

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("a group's `name` cannot be empty")


class Grouping(Struct, frozen=True, kw_only=True):
    """One way to divide the works, such as departments or projects."""

    name: str
    origin: Origin | None = field(default=None, name="from")
    under: str = ""  # the folder or collection whose children are the groups
    custom_field: str = field(default="", name="field")
    listed: tuple[Listed, ...] = field(default=(), name="list")
    codes: bool = False  # the values are dotted class codes, which nest
    captions: dict[str, str] = field(default_factory=dict)  # by code
    caption_field: str = ""  # a custom field that holds the captions of a work's codes

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("a grouping's `name` cannot be empty")
        if not (self.origin or self.custom_field or self.listed):
            raise ValueError(f"the grouping {self.name!r} has no groups; give it `from`, `field` or a [[groups.list]]")
        if self.under and self.origin not in ("folders", "collections"):
            raise ValueError('`under` needs from = "folders" or from = "collections"')
        if (self.captions or self.caption_field) and not self.codes:
            raise ValueError("`captions` and `caption_field` need codes = true")


class Automatic(Struct, frozen=True, kw_only=True):
    """The fewest works that make a unit or a grant a group; true for any number, and false for no such groups."""

    units: bool | int = True
    grants: bool | int = True

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if (fewest := getattr(self, name)) is not False and fewest < 1:
                raise ValueError(f"`{name}` must be 1 or more, or `false` for no groups")


class Rename(Struct, frozen=True, kw_only=True):
    """From a name or id in the records to the name to show, or to `false`, which hides it."""

    grants: dict[str, str | bool] = field(default_factory=dict)
    units: dict[str, str | bool] = field(default_factory=dict)
    keywords: dict[str, str | bool] = field(default_factory=dict)
    venues: dict[str, str | bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for table in self.grants, self.units, self.keywords, self.venues:
            for old, new in table.items():
                if new is True:
                    raise ValueError(f"give {old!r} a new name in quotes, or `false` to hide it")


class Members(Struct, frozen=True, kw_only=True):
    within_tenure: bool = False
    sections: tuple[str, ...] = ()  # the order of the people page's headings
