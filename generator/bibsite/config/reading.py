"""The `[reading]` table."""

import re
from fnmatch import fnmatchcase

from msgspec import Struct, field

_ORIGIN = re.compile(r"^https?://(?:www\.)?", re.I)


class Reading(Struct, frozen=True, kw_only=True):
    attachment_url: str = ""  # put before an attachment's name when the records folder has no such file
    preview_url: str = ""  # the same for preview images
    publish_fields: tuple[str, ...] = ()  # private or custom fields to show
    encodings: dict[str, str] = field(default_factory=dict)  # by file or glob, relative to the records folder
    old_urls: tuple[str, ...] = ()  # of the site that the records come from: a link to a file there attaches its copy
    publish_tags: tuple[str, ...] = ()  # Zotero's notes and linked addresses that have one of these are shown
    publish_folder: str = ""  # in the records folder; its documents are published at their paths in it

    def __post_init__(self) -> None:
        for key in ("attachment_url", "preview_url"):
            if (url := getattr(self, key)) and not url.startswith(("https://", "http://", "/")):
                raise ValueError(f"`{key}` must start with https://, http:// or /")
        if self.publish_folder and not re.fullmatch(r"\w[\w .-]*(?:/\w[\w .-]*)*", self.publish_folder):
            raise ValueError('`publish_folder` must name a folder inside the records folder, such as "static"')
        for name in self.encodings.values():
            from chardet.registry import lookup_encoding

            if not lookup_encoding(name):
                raise ValueError(f"`encodings` has {name!r}, which is no encoding; write one such as windows-1250")

    def old_path(self, url: str) -> str:
        """The path of an address on the old site, with a slash in front. Empty for any other address."""
        for old_url in self.old_urls:
            top, bare = _ORIGIN.sub("", old_url).rstrip("/").lower() + "/", _ORIGIN.sub("", url)
            if bare != url and (bare + "/").lower().startswith(top):
                return "/" + bare[len(top) :]
        return ""

    def encoding_of(self, file: str) -> str:
        """The encoding that is set for the file's own name, else for the first glob that fits it. Else empty."""
        fitting = (name for glob, name in self.encodings.items() if fnmatchcase(file, glob))
        return self.encodings.get(file) or next(fitting, "")
