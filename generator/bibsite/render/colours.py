"""The owner's accent colour, made dark enough for light pages and light enough for dark ones."""

Colour = tuple[int, ...]

# The least favourable background of each scheme in site.css.
_LIGHT: Colour = (0xEB, 0xE9, 0xE3)
_DARK: Colour = (0x2A, 0x2E, 0x34)
_LEAST_CONTRAST = 4.8  # WCAG asks 4.5 for text


def stylesheet(accent: str) -> str:
    digits = accent[1:] if len(accent) == 7 else "".join(digit * 2 for digit in accent[1:])
    colour = tuple(bytes.fromhex(digits))
    light, dark = _legible(colour, _LIGHT, towards=0), _legible(colour, _DARK, towards=255)
    return (
        f":root {{ --accent: #{bytes(light).hex()}; }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ --accent: #{bytes(dark).hex()}; }} }}\n"
    )


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(colour: Colour, background: Colour, towards: int) -> Colour:
    mixes = (tuple(round(part + (towards - part) * step / 50) for part in colour) for step in range(51))
    return next(mix for mix in mixes if contrast(mix, background) >= _LEAST_CONTRAST)


def _luminance(colour: Colour) -> float:
    shares = [part / 255 for part in colour]
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
