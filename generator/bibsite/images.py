"""A picture as the site shows it: upright, no larger than needed, and without the camera's data. Import on use."""

import re
import warnings
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image, ImageOps

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP")
_MOST_PIXELS = 100_000_000
_LARGE = 1600  # pixels, of the longer side
_SMALL = 280  # of the shorter side, since pages crop a thumbnail
_CAMERA_DATA = re.compile(rb"Exif\0|eXIf|EXIF|<x:xmpmeta|Raw profile type|XML:com\.adobe|\A(?:II\*\0|MM\0\*)")


class Scaled(NamedTuple):
    large: bytes  # in the original's format
    small: bytes  # WebP
    fault: str = ""  # what is wrong with the picture


def scaled(original: bytes) -> Scaled:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _scaled(original)
    except Exception as error:  # Pillow's decoders raise many kinds
        blank = _encoded(Image.new("RGBA", (1, 1)), "WEBP")
        return Scaled(blank if _CAMERA_DATA.search(original) else original, blank, _fault(error))


def fault(original: bytes) -> str:
    """What `scaled` would find wrong, without the work of scaling."""
    try:
        with warnings.catch_warnings(action="ignore"), _opened(original) as opened:
            opened.draft(None, (1, 1))
            opened.load()
    except Exception as error:
        return _fault(error)
    return ""


def _fault(error: Exception) -> str:
    if isinstance(error, Image.DecompressionBombError):
        return "has over 100 million pixels"
    return "is damaged, or in a format that bibsite cannot read"


def _opened(original: bytes) -> Image.Image:
    opened = Image.open(BytesIO(original), formats=_FORMATS)
    if opened.width * opened.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    return opened


def _scaled(original: bytes) -> Scaled:
    with _opened(original) as opened:
        format = "JPEG" if opened.format == "MPO" else str(opened.format)  # a phone's JPEG with a depth map
        moves = format in ("GIF", "PNG", "WEBP", "AVIF") and getattr(opened, "is_animated", False)
        fits = max(opened.size) <= _LARGE
        # A JPEG decodes much faster at a half, quarter or eighth of its size.
        side = max(*opened.size, _LARGE)
        opened.draft(None, (max(1, opened.width * _LARGE // side), max(1, opened.height * _LARGE // side)))
        profile = opened.info.get("icc_profile") if opened.mode in ("RGB", "RGBA", "P") else None
        upright = ImageOps.exif_transpose(opened) or opened
        if upright.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
            upright = upright.convert("I").point(lambda level: level * (1 / 256)).convert("L")
        picture = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    picture.info.clear()
    picture.thumbnail((_LARGE, _LARGE), Image.Resampling.LANCZOS)
    is_fit_to_show = (fits or moves) and not _CAMERA_DATA.search(original) and b"Photoshop 3.0" not in original
    large = original if is_fit_to_show else _encoded(picture, format, icc_profile=profile, quality=85)
    longer = min(2 * _SMALL, _SMALL * max(picture.size) // min(picture.size))
    picture.thumbnail((longer, longer), Image.Resampling.LANCZOS)
    return Scaled(large, _encoded(picture, "WEBP", icc_profile=profile, quality=78))


def _encoded(picture: Image.Image, format: str, **options: Any) -> bytes:
    stream = BytesIO()
    if format == "TIFF":
        options.pop("quality")
    picture.save(stream, format, **options)
    return stream.getvalue()
