"""Okiya as the site sees it. A player's move is a cell, and chance's move is the next deal."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from games.rules.errors import Malformed, gettext_noop
from games.rules.game import Bot, Choice, Game, Json, Option, Ranks
from games.rules.okiya import bots, solver, symmetry
from games.rules.okiya.garden import CELL_NAMES, parse_cell
from games.rules.okiya.position import FullBoard, Position, deal_text, parse_deal, shuffled_deal
from games.rules.okiya.series import Duel, Format, Series

PAIR = Choice(
    Format.PAIR,
    gettext_noop("Pair of games"),
    gettext_noop("The same layout twice. Each player goes first once"),
)
FORMAT = Option(
    "format",
    gettext_noop("Length of the match"),
    (
        Choice(Format.SINGLE, gettext_noop("Single game"), gettext_noop("The usual match")),
        PAIR,
        Choice(Format.SETS, gettext_noop("First to 3 wins"), gettext_noop("About 6 games")),
        Choice(Format.POINTS_10, gettext_noop("First to 10 points"), gettext_noop("About 9 games")),
        Choice(
            Format.POINTS_15, gettext_noop("First to 15 points"), gettext_noop("About 15 games")
        ),
        Choice(
            Format.POINTS_20, gettext_noop("First to 20 points"), gettext_noop("About 20 games")
        ),
    ),
)
GAMES_IN = {  # about, as the hints above say
    Format.SINGLE: 1,
    Format.PAIR: 2,
    Format.SETS: 6,
    Format.POINTS_10: 9,
    Format.POINTS_15: 15,
    Format.POINTS_20: 20,
}
FULL_BOARD = Option(
    "full_board",
    gettext_noop("If all 16 tiles are taken and nobody has won"),
    (
        Choice(FullBoard.DRAW, gettext_noop("It is a draw"), gettext_noop("The usual rule")),
        Choice(
            FullBoard.BLOCKED,
            gettext_noop("First player loses on a full board"),
            gettext_noop("It is their turn, and no tile is left"),
        ),
    ),
)
LEVEL = "level"
DEAL = Option(
    "deal",
    gettext_noop("Layout of the tiles"),
    (
        Choice(
            "shuffled",
            gettext_noop("Random layout"),
            gettext_noop("Often favours the player who goes first"),
        ),
        Choice(
            LEVEL,
            gettext_noop("Fair layout"),
            gettext_noop("Neither side starts with a forced win. For one game or a pair"),
        ),
    ),
)


@lru_cache(maxsize=8192)
def _parse(text: str, full_board: FullBoard) -> Position:
    """Every move loads the whole series, which is as it was before but for that move."""
    before, _, last = text.rpartition(" ")
    if not before:
        return Position.parse(text, full_board)
    return _parse(before, full_board).play(parse_cell(last))


def fingerprint(position: Position) -> str:
    return deal_text(symmetry.canonical(position.deal))


def _new_series(
    format: Format, full_board: FullBoard, opener: int, chance: Random, prepared: str | None
) -> Series:
    deal = parse_deal(prepared) if prepared else shuffled_deal(chance)
    return Series(format, (Duel(opener, Position(deal, (), full_board)),))


class Okiya(Game[Series]):
    slug = "okiya"
    name = "Okiya"
    summary = gettext_noop("A five-minute game for two: get four in a line or a square.")
    seats = range(2, 3)
    options = FORMAT, FULL_BOARD, DEAL
    bots = bots.BOTS
    prepares = (LEVEL,)
    has_assists = True
    has_review = True
    has_conditional_moves = True
    has_quick_bots = True
    live_clocks = (60, 2), (180, 3), (600, 5)
    usual_clock = 300, 3
    queued_choices = ((FORMAT.name, PAIR),)

    def clean_options(self, given: Mapping[str, object]) -> dict[str, str]:
        options = super().clean_options(given)
        has_one_deal = options["format"] in (Format.SINGLE, Format.PAIR)
        can_be_level = has_one_deal and options["full_board"] == FullBoard.DRAW
        if options["deal"] == LEVEL and not can_be_level:
            raise Malformed(
                gettext_noop(
                    "A fair layout is only for a single game or a pair of games, "
                    "with the usual rule that a full board is a draw."
                )
            )
        return options

    def needs_prepared(self, options: Mapping[str, str]) -> str | None:
        return LEVEL if options.get("deal") == LEVEL else None

    def prepare(self, kind: str, chance: Random) -> str:
        while solver.solve(Position(deal := shuffled_deal(chance))).winner is not None:
            pass
        return deal_text(deal)

    def set_up(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> Series:
        format, full_board = Format(options["format"]), FullBoard(options["full_board"])
        return _new_series(format, full_board, chance.randrange(2), chance, prepared)

    def competition_options(self) -> dict[str, str]:
        return {"format": Format.PAIR.value}

    def set_up_in_order(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> Series:
        format, full_board = Format(options["format"]), FullBoard(options["full_board"])
        return _new_series(format, full_board, 0, chance, prepared)

    def turns_in_all(self, seats: int, options: Mapping[str, str]) -> int:
        return len(CELL_NAMES) * GAMES_IN[Format(options["format"])]

    def set_up_rematch(
        self, last: Series, ranks: Ranks | None, chance: Random, prepared: str | None = None
    ) -> Series:
        if ranks is None:
            opener = last.duels[0].opener  # aborting must not buy another toss
        elif ranks[0] == ranks[1]:
            # The two games of a pair count as one here, so that drawn pairs begin by turns.
            opener = 1 - last.duels[0 if last.format is Format.PAIR else -1].opener
        else:
            opener = ranks.index(2)
        return _new_series(last.format, last.current.position.full_board, opener, chance, prepared)

    def dump(self, state: Series) -> Json:
        return {
            "format": state.format.value,
            "full_board": state.current.position.full_board.value,
            "games": [{"opener": d.opener, "position": str(d.position)} for d in state.duels],
        }

    def load(self, stored: Json) -> Series:
        full_board = FullBoard(stored["full_board"])
        duels = (Duel(g["opener"], _parse(g["position"], full_board)) for g in stored["games"])
        return Series(Format(stored["format"]), tuple(duels))

    def to_move(self, state: Series) -> int | None:
        position = state.current.position
        return None if position.outcome else state.current.seat_of(position.to_move)

    def legal_moves(self, state: Series) -> list[str]:
        return [CELL_NAMES[cell] for cell in state.current.position.legal_moves]

    def chance_move(self, state: Series, chance: Random) -> str | None:
        if not state.awaits_deal:
            return None
        if state.format is Format.PAIR:
            drawn = chance.randrange(symmetry.SYMMETRIES)
            return deal_text(symmetry.disguised(state.current.position.deal, drawn))
        return deal_text(shuffled_deal(chance))

    def play(self, state: Series, move: str) -> Series:
        return state.deal(parse_deal(move)) if state.awaits_deal else state.play(parse_cell(move))

    def turn(self, state: Series) -> int:
        return sum(len(duel.position.moves) for duel in state.duels)

    def game_number(self, state: Series) -> int:
        return len(state.duels)

    def scores(self, state: Series) -> tuple[int, ...]:
        return state.scores

    def keeps_score(self, state: Series) -> bool:
        return state.format is not Format.SINGLE

    def ranks(self, state: Series) -> Ranks | None:
        if not state.is_over:
            return None
        return tuple(1 if state.winner in (seat, None) else 2 for seat in (0, 1))

    def fingerprint(self, state: Series) -> str:
        return fingerprint(state.current.position)  # the same in both games of a pair

    def seen_by(self, state: Series, seat: int | None) -> Series:
        return state  # every tile is face up, and the next deal is not drawn until it is due

    def bot_move(self, bot: Bot, seen: Series, chance: Random) -> str:
        return CELL_NAMES[bots.choose(bot, seen.current.position, chance, seen.par)]
