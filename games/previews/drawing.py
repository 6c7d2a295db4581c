"""A preview's words set on its backdrop, as a PNG. This runs in a child process, without Django."""

from typing import NamedTuple

import resvg_py

from games.previews.lettering import Style, breaks_a_word, clip, drawable, outline, wrap

WIDTH, HEIGHT = 1200, 630
INK, SOFT, INDIGO, VERMILION = "#221f1c", "#62594b", "#27406b", "#b93822"
CLUB, KIND, DETAIL = Style(36, 700, INK), Style(30, 700, VERMILION), Style(29, 500, SOFT)
TITLES = [Style(size, 700, INDIGO) for size in (68, 58, 50, 42)]
# The column beside the picture in previews/backdrop.svg, between the club's seal and the water.
LEFT, COLUMN, TOP, BOTTOM = 68, 560, 144, 486
CLUB_LEFT, CLUB_BASELINE = 148, 106
LEADING, GAP = 1.22, 12


class Words(NamedTuple):
    club: str
    kind: str
    title: str
    details: tuple[str, ...]


def png(backdrop: str, words: Words, plain: Words) -> bytes:
    """`plain` stands in for a club's name or a title in a script that the fonts lack."""
    club, kind = drawable(words.club) or plain.club, drawable(words.kind)
    title = drawable(words.title) or drawable(plain.title)
    above = [(line, KIND) for line in clip(kind, KIND, COLUMN, 1)]
    below = [
        (line, DETAIL) for each in words.details for line in clip(drawable(each), DETAIL, COLUMN, 2)
    ]
    room = BOTTOM - TOP - _height(above) - _height(below) - 2 * GAP
    blocks = above, _title(title, room), below

    drawn = [
        outline(line, CLUB, CLUB_LEFT, CLUB_BASELINE)
        for line in clip(club, CLUB, LEFT + COLUMN - CLUB_LEFT, 1)
    ]
    y = (TOP + BOTTOM - sum(map(_height, blocks))) / 2 - GAP
    for block in blocks:
        for line, style in block:
            drawn.append(outline(line, style, LEFT, round(y + style.size * 0.95)))
            y += style.size * LEADING
        y += GAP
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
    svg += f"{backdrop}{''.join(drawn)}</svg>"
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)


def _title(title: str, room: float) -> list[tuple[str, Style]]:
    """At the largest size that fits the room and breaks no word, or else at the smallest."""
    for style in TITLES:
        lines, most = wrap(title, style, COLUMN), max(1, int(room / (style.size * LEADING)))
        if len(lines) <= most and not breaks_a_word(title, style, COLUMN):
            break
    return [(line, style) for line in clip(title, style, COLUMN, most)]


def _height(block: list[tuple[str, Style]]) -> float:
    return sum(style.size * LEADING for _line, style in block)
