"""The `[reading]` table."""

from msgspec import Struct


class Reading(Struct, frozen=True, kw_only=True):
    attachment_url: str = ""  # put before an attachment's name when the records folder has no such file
    preview_url: str = ""  # the same for preview images
    publish_fields: tuple[str, ...] = ()  # private or custom fields to show

    def __post_init__(self) -> None:
        for key in ("attachment_url", "preview_url"):
            if (url := getattr(self, key)) and not url.startswith(("https://", "http://", "/")):
                raise ValueError(f"`{key}` must start with https://, http:// or /")
