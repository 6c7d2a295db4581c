"""What a game offers to the site. Seats are numbered from 0, and states are immutable."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from games.rules.errors import Malformed, gettext_noop

State = TypeVar("State")
Json = dict[str, Any]
Ranks = tuple[int, ...]  # one for each seat; 1 is best, and equals share a rank


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    hint: str


@dataclass(frozen=True)
class Option:
    """Something that a table settles before play. The first choice is the default."""

    name: str
    label: str
    choices: tuple[Choice, ...]
    default_goes_unsaid: bool = False


@dataclass(frozen=True)
class Bot:
    name: str
    rating: int
    description: str


class Game(ABC, Generic[State]):
    slug: str
    name: str
    summary: str
    seats: range
    options: tuple[Option, ...]
    bots: tuple[Bot, ...]  # weakest first
    prepares: tuple[str, ...] = ()  # what takes a search to set up, and so is kept in stock
    # Without draws, an offer is to abandon the match unrated.
    has_draws = True
    # Whether a bot plays on in a leaver's seat, and plays a missed correspondence turn.
    has_stand_ins = False
    # Whether a casual match against bots has hints and take-backs. These must reveal nothing.
    has_assists = False
    # Whether a finished match is reviewed move by move.
    has_review = False
    # Moves that a player may rank beforehand, each with its label. The first legal one is played.
    standing_orders: tuple[Choice, ...] = ()
    # The base time and increment, in seconds, of its fast, steady and unhurried live clocks.
    live_clocks: tuple[tuple[int, int], ...]

    def clean_options(self, given: Mapping[str, object]) -> dict[str, str]:
        """Every option with a valid value, defaults filled in."""
        if unknown := given.keys() - {option.name for option in self.options}:
            raise Malformed(gettext_noop("There is no option “%(name)s”."), name=min(unknown))
        cleaned = {}
        for option in self.options:
            values = [choice.value for choice in option.choices]
            value = given.get(option.name, values[0])
            if value not in values:
                raise Malformed(
                    gettext_noop("The option “%(name)s” must be one of: %(values)s."),
                    name=option.name,
                    values=", ".join(values),
                )
            cleaned[option.name] = str(value)
        return cleaned

    def needs_prepared(self, options: Mapping[str, str]) -> str | None:
        """Which of `prepares` a set-up with these options must be given."""
        return None

    def prepare(self, kind: str, chance: Random) -> str:
        raise NotImplementedError

    @property
    def usual_clock(self) -> tuple[int, int]:
        return self.live_clocks[1]

    def orders_at(self, seats: int) -> tuple[Choice, ...]:
        """The standing orders that a table of this size has."""
        return self.standing_orders

    def turns_each(self, seats: int) -> int | None:
        """About how often a player is waited for in a match, where that is worth a warning."""
        return None

    def fingerprint(self, state: State) -> str:
        """What the site's engine must refuse while this is played, the same in any disguise."""
        return ""

    def bot_turn(self, bot: Bot, seen: State, chance: Random) -> list[str]:
        """One or more moves, ending no later than the bot's turn."""
        return [self.bot_move(bot, seen, chance)]

    def bot_named(self, name: str) -> Bot | None:
        return next((bot for bot in self.bots if bot.name == name), None)

    @abstractmethod
    def set_up(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> State:
        """The state before the first move."""

    @abstractmethod
    def set_up_rematch(
        self, last: State, ranks: Ranks | None, chance: Random, prepared: str | None = None
    ) -> State:
        """The same for a rematch in the same seats. `ranks` is None after an abort."""

    @abstractmethod
    def dump(self, state: State) -> Json:
        """The stored form, which every later release must be able to `load`."""

    @abstractmethod
    def load(self, stored: Json) -> State: ...

    @abstractmethod
    def to_move(self, state: State) -> int | None:
        """The seat that must act, or None when chance must or the match is over."""

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[str]:
        """Never an undo, though `play` may take one."""

    @abstractmethod
    def chance_move(self, state: State, chance: Random) -> str | None:
        """What chance does now, if it is its turn. It is stored and played like any move."""

    @abstractmethod
    def play(self, state: State, move: str) -> State:
        """The state after `move`. Raises `Malformed` or `IllegalMove`."""

    @abstractmethod
    def turn(self, state: State) -> int:
        """A number that changes whenever a turn ends. Clocks count turns, not moves."""

    @abstractmethod
    def game_number(self, state: State) -> int:
        """Which game of the match this is, from 1. Each game has fresh clocks."""

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]: ...

    def keeps_score(self, state: State) -> bool:
        """Whether the scores say more than the result does."""
        return True

    @abstractmethod
    def ranks(self, state: State) -> Ranks | None:
        """The final ranks, or None while the match goes on."""

    @abstractmethod
    def seen_by(self, state: State, seat: int | None) -> State:
        """The state without whatever is hidden from this seat, or from a spectator."""

    @abstractmethod
    def bot_move(self, bot: Bot, seen: State, chance: Random) -> str: ...
