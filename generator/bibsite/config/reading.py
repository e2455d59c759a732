"""The `[reading]` table."""

from fnmatch import fnmatchcase

from msgspec import Struct, field


class Reading(Struct, frozen=True, kw_only=True):
    attachment_url: str = ""  # put before an attachment's name when the records folder has no such file
    preview_url: str = ""  # the same for preview images
    publish_fields: tuple[str, ...] = ()  # private or custom fields to show
    encodings: dict[str, str] = field(default_factory=dict)  # by file or glob, relative to the records folder

    def __post_init__(self) -> None:
        for key in ("attachment_url", "preview_url"):
            if (url := getattr(self, key)) and not url.startswith(("https://", "http://", "/")):
                raise ValueError(f"`{key}` must start with https://, http:// or /")
        for name in self.encodings.values():
            from chardet.registry import lookup_encoding

            if not lookup_encoding(name):
                raise ValueError(f"`encodings` has {name!r}, which is no encoding; write one such as windows-1250")

    def encoding_of(self, file: str) -> str:
        """The encoding that is set for the file's own name, else for the first glob that fits it. Else empty."""
        fitting = (name for glob, name in self.encodings.items() if fnmatchcase(file, glob))
        return self.encodings.get(file) or next(fitting, "")
