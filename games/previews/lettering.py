"""Words as outlines, fitted into a width.

The fonts come from packages, so a host needs none. Because words become paths, nothing that a
player typed is ever part of the picture's markup. This module runs without Django.
"""

import re
import unicodedata
from functools import cache, partialmethod
from itertools import groupby
from typing import Any, NamedTuple

import fontpkg_noto_serif
import noto_cjk_sans_jp_bold
import uharfbuzz as hb

SERIF = fontpkg_noto_serif.ROOT / "files" / "NotoSerif[wdth,wght].ttf"  # Latin, Greek and Cyrillic
CJK = noto_cjk_sans_jp_bold.FONT_PATH
EM = 1000  # the units in which text is shaped
ELLIPSIS = "…"
NO_BREAK = "\u00a0"  # which in French keeps a colon from beginning a line
SPACES = re.compile(f"[^\\S{NO_BREAK}]+")
# A line may end after a space or a hyphen, and after any Japanese or Chinese character.
PIECE = re.compile(r"[^ \-\u3000-\u9fff]*(?:[\-\u3000-\u9fff][、。」』ー]* ?| |$)")
MOST_ACCENTS = 2  # on one letter. A taller pile would be drawn across the other lines


class Style(NamedTuple):
    size: int
    weight: int
    colour: str


@cache
def _fonts(weight: int) -> tuple[Any, ...]:
    fonts = tuple(hb.Font(hb.Face(hb.Blob.from_file_path(str(path)))) for path in (SERIF, CJK))
    for font in fonts:
        font.scale = EM, EM
        font.set_variations({"wght": weight})
    return fonts


def _font_for(character: str, weight: int = 400) -> Any:
    return next((font for font in _fonts(weight) if font.get_nominal_glyph(ord(character))), None)


def drawable(text: str) -> str:
    """The text without symbols that no font has, such as emoji.

    If a letter is missing too then nothing is left, since the rest would be a misspelling.
    """
    text = unicodedata.normalize("NFC", SPACES.sub(" ", text))
    if any(character.isalpha() and not _font_for(character) for character in text):
        return ""
    kept = (each for each in text if each == NO_BREAK or (each.isprintable() and _font_for(each)))
    runs = groupby(kept, lambda each: unicodedata.category(each).startswith("M"))
    text = "".join("".join(run)[: MOST_ACCENTS if accents else None] for accents, run in runs)
    return SPACES.sub(" ", text).strip()


def wrap(text: str, style: Style, width: int) -> list[str]:
    """Break drawable text into lines. A word that is wider than a line is broken anywhere."""
    lines = [""]
    for piece in PIECE.findall(text):
        for part in [piece] if _width(piece, style) <= width else piece:
            if lines[-1] and _width(lines[-1] + part, style) > width:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines if line.strip()]


def breaks_a_word(text: str, style: Style, width: int) -> bool:
    return any(_width(piece, style) > width for piece in PIECE.findall(text))


def clip(text: str, style: Style, width: int, most: int) -> list[str]:
    """As `wrap`, but with at most that many lines, and an ellipsis for what is left out."""
    lines = wrap(text, style, width)
    if len(lines) <= most:
        return _balanced(text, style, width, lines)
    last = lines[most - 1]
    while _width(last + ELLIPSIS, style) > width:
        last = last[:-1]
    return [*lines[: most - 1], last.rstrip() + ELLIPSIS]


def outline(line: str, style: Style, x: int, baseline: int) -> str:
    """The SVG of one line."""
    paths, scale = [], style.size / EM
    for font, glyph, right, up in _shape(line, style.weight)[0]:
        pen = _Pen()
        font.draw_glyph_with_pen(glyph, pen)
        paths.append(f'<path transform="translate({right} {up})" d="{pen.path}"/>')
    place = f"translate({x} {baseline}) scale({scale} {-scale})"
    return f'<g fill="{style.colour}" transform="{place}">{"".join(paths)}</g>'


def _balanced(text: str, style: Style, width: int, lines: list[str]) -> list[str]:
    """The same number of lines, as narrow as they can be, so that no word is left by itself."""
    for narrower in range(width, width // 2, -20) if len(lines) > 1 else ():
        closer = wrap(text, style, narrower)
        if len(closer) > len(lines) or breaks_a_word(text, style, narrower):
            break
        lines = closer
    return lines


def _width(line: str, style: Style) -> float:
    return _shape(line.rstrip(), style.weight)[1] * style.size / EM


def _shape(line: str, weight: int) -> tuple[list[tuple[Any, int, int, int]], int]:
    """Each glyph with its font and its place, and the width of them all."""
    glyphs, x = [], 0
    for font, run in groupby(line, lambda character: _font_for(character, weight)):
        buffer = hb.Buffer()
        buffer.add_str("".join(run))
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append((font, glyph.codepoint, x + place.x_offset, place.y_offset))
            x += place.x_advance
    return glyphs, x


class _Pen:
    """It writes down, as an SVG path, what HarfBuzz draws with it."""

    path = ""

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        self.path += command + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)

    moveTo = partialmethod(_add, "M")  # noqa: N815
    lineTo = partialmethod(_add, "L")  # noqa: N815
    qCurveTo = partialmethod(_add, "Q")  # noqa: N815
    curveTo = partialmethod(_add, "C")  # noqa: N815
    closePath = partialmethod(_add, "Z")  # noqa: N815
