"""A preview's words set on its backdrop, as a PNG. This runs in a child process, without Django."""

from typing import NamedTuple

import resvg_py

from games.previews.lettering import Style, breaks_a_word, clip, drawable, outline, wrap

WIDTH, HEIGHT = 1200, 630
INK, SOFT, INDIGO, VERMILION = "#221f1c", "#62594b", "#27406b", "#b93822"
CLUB, KIND = Style(36, 700, INK), Style(30, 700, VERMILION)
DETAILS = [Style(size, 500, SOFT) for size in (29, 24)]
TITLES = [Style(size, 700, INDIGO) for size in (68, 58, 50, 42)]
# The column beside the picture in previews/backdrop.svg, between the club's seal and the water.
LEFT, COLUMN, TOP, BOTTOM = 68, 560, 144, 486
CLUB_LEFT, CLUB_BASELINE = 148, 106
LEADING, GAP = 1.22, 12
FOR_THE_TITLE = 2 * TITLES[-1].size * LEADING + 1  # which the details must leave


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
    room = BOTTOM - TOP - _height(above) - 2 * GAP
    below = _details(words.details, room - FOR_THE_TITLE)
    blocks = above, _title(title, room - _height(below)), below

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


def _details(details: tuple[str, ...], room: float) -> list[tuple[str, Style]]:
    """If they do not fit the room, then smaller, then in one line each, and then only the first."""
    for style, most in (DETAILS[0], 2), (DETAILS[1], 2), (DETAILS[1], 1):
        lines = [line for each in details for line in clip(drawable(each), style, COLUMN, most)]
        if len(lines) <= (fit := int(room / (style.size * LEADING))):
            break
    return [(line, style) for line in lines[:fit]]


def _height(block: list[tuple[str, Style]]) -> float:
    return sum(style.size * LEADING for _line, style in block)
