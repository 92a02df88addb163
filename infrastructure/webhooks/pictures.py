"""A match's SVG picture as a PNG, since Discord does not show SVG."""

from functools import cache, lru_cache

import resvg_py
import structlog

log = structlog.get_logger()

_ZOOM = 1.5
_SANS_FAMILIES = ("DejaVu Sans", "Verdana", "Arial", "Liberation Sans", "Noto Sans", "Helvetica")
_SAMPLE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">'
    '<text y="16" font-family="sans-serif">{}</text></svg>'
)


@lru_cache(maxsize=8)
def as_png(svg: str) -> bytes | None:
    """None if it cannot be drawn. Without a font its labels would vanish, and it would mislead."""
    family = _installed_family()
    if family is None:
        log.warning("picture_needs_a_font")
        return None
    try:
        return resvg_py.svg_to_bytes(svg_string=svg, zoom=_ZOOM, sans_serif_family=family)
    except ValueError:
        log.exception("picture_failed")
        return None


@cache
def _installed_family() -> str | None:
    def drawn(text: str, family: str) -> bytes:
        return resvg_py.svg_to_bytes(svg_string=_SAMPLE.format(text), sans_serif_family=family)

    return next((each for each in _SANS_FAMILIES if drawn("A", each) != drawn("", each)), None)
