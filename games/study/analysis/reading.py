"""Reads a position however it was typed or pasted, and names what is wrong with it."""

import re
import unicodedata
from urllib.parse import parse_qsl

from django.utils.translation import gettext as _

from games.boards.okiya import Face
from games.matches.errors import by_the_rules
from games.rules.okiya.garden import CELL_NAMES, CELLS, parse_cell
from games.rules.okiya.position import HEX_DIGITS, Deal, FullBoard, Position
from okiya_site.common.refusals import Invalid

WORD = re.compile(r"[^\W_]+")
MOVE = re.compile(r"[a-z] ?\d+|\S+")
MOVES = re.compile(r"([a-d][1-4])+")


def query_in(text: str) -> dict[str, str]:
    """The parameters of a pasted address. Other text has none."""
    address = _plain(text).partition("#")[0]
    return dict(parse_qsl(address.rpartition("?")[-1].replace("&amp;", "&")))


def read_position(text: str, full_board: FullBoard) -> Position:
    digits, moves = _split(WORD.findall(_plain(text)))
    return read_moves(Position(_read_deal(digits), full_board=full_board), moves)


def read_moves(position: Position, text: str) -> Position:
    for move in MOVE.findall(text):
        try:
            with by_the_rules():
                position = position.play(parse_cell(move.replace(" ", "")))
        except Invalid as why:
            words = {"number": len(position.moves) + 1, "why": why}
            raise Invalid(_("Move %(number)d cannot be played. %(why)s") % words) from why
    return position


def _plain(text: str) -> str:
    """Without capitals, full-width letters or the invisible marks that chat apps add."""
    text = unicodedata.normalize("NFKC", text).lower()
    return "".join(each for each in text if unicodedata.category(each) != "Cf")


def _split(words: list[str]) -> tuple[str, str]:
    """The deal's digits and the moves. A cell such as `d2` is also two hex digits."""
    digits, rest = "", list(words)
    while rest and len(digits) < len(CELLS):
        if rest[0] in CELL_NAMES and len(words[0]) > len(rest[0]):
            break  # the moves have begun, so the deal is short
        digits += rest.pop(0)
    if MOVES.fullmatch(joined_on := digits[len(CELLS) :]):
        digits, rest = digits[: len(CELLS)], [joined_on, *rest]
    return digits, " ".join(rest)


def _read_deal(digits: str) -> Deal:
    if not digits:
        raise Invalid(_("A position begins with its 16 tiles, written 0 to 9 and a to f."))
    if strangers := [digit for digit in digits if digit not in HEX_DIGITS]:
        raise Invalid(_("“%s” is not a tile. Tiles are written 0 to 9 and a to f.") % strangers[0])
    deal = tuple(HEX_DIGITS.index(digit) for digit in digits)
    faults = []
    if len(deal) != len(CELLS):
        faults.append(_("A layout has 16 tiles, and this one has %d.") % len(deal))
    if doubled := [tile for tile in CELLS if deal.count(tile) > 1]:
        faults.append(_("Given more than once: %s.") % _named(doubled))
    if missing := [tile for tile in CELLS if tile not in deal]:
        faults.append(_("Missing: %s.") % _named(missing))
    if faults:
        raise Invalid(" ".join(faults))
    return deal


def _named(tiles: list[int]) -> str:
    return ", ".join(f"{Face(tile)} ({HEX_DIGITS[tile]})" for tile in tiles)
