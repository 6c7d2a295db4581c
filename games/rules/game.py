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
    """Something that the players settle before play.

    The first choice is the default, and a match's terms leave it out. Each of the others is shown
    there without the option's label, so its own must make sense alone.
    """

    name: str
    label: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Bot:
    name: str
    rating: int
    description: str


@dataclass(frozen=True)
class Decision:
    """A choice that lies ahead of a seat, and that its player may plan by ranking its orders."""

    name: str  # also the first word of each of its orders
    occasion: int  # tells this time from the next, as a month does
    orders: tuple[str, ...]
    # How many must be ranked to be sure of settling it, as things stand, or 0 if it is not
    # expected to arise. Once it is asked, exactly that many are carried out.
    needed: int
    is_next: bool  # the seat has no turn before it
    is_asked: bool  # its time has come, and no part of it has been answered
    misfit: str  # a marked sentence, which says why a ranking that falls short has failed
    taken: tuple[str, ...] = ()  # the orders that are out of reach this time
    can_repeat: bool = False  # whether a plan for it can be kept for every time


class Game(ABC, Generic[State]):
    """The rules of one game. docs/adding-a-game.md has a whole example.

    A game needs a `slug`, a `name`, a `summary`, `bots` and the abstract methods. The defaults of
    the rest suit a short game for two, with no secrets, no score and no chance after the set-up.

    One object serves every match and is pickled for the bots' process, so it keeps nothing about
    a match. Randomness comes only from the `chance` that a method is given.
    """

    slug: str  # stored with every match, so it can never change
    name: str
    summary: str
    bots: tuple[Bot, ...]  # weakest first
    seats = range(2, 3)
    options: tuple[Option, ...] = ()
    prepares: tuple[str, ...] = ()  # what takes a search to set up, and so is kept in stock
    # Without draws, an offer is to abandon the match unrated.
    has_draws = True
    # Whether a bot plays on in a leaver's seat, and plays a missed correspondence turn.
    has_stand_ins = False
    # Whether a casual match against bots has hints and take-backs. These must reveal nothing.
    has_assists = False
    # Whether a finished match is reviewed move by move.
    has_review = False
    # Whether correspondence players may save replies beforehand. The game must be for two, hide
    # nothing, and pass the turn with every move until a game ends.
    has_conditional_moves = False
    # Whether every bot replies within milliseconds. Such bots never queue behind slower searches.
    has_quick_bots = False
    # Whether correspondence players may plan the choices that `decisions_ahead` lists.
    has_plans = False
    # The move with which a player takes back their last move of an unfinished turn. `play` must
    # answer it with exactly the state before that move. Neither of the two stays in the record.
    undo_move: str | None = None
    # The base time and increment, in seconds, of its fast, steady and unhurried live clocks.
    live_clocks: tuple[tuple[int, int], ...] = (60, 2), (180, 3), (600, 5)
    # Choices that have a queue of their own in quick pairing, each after the name of its option.
    queued_choices: tuple[tuple[str, Choice], ...] = ()

    # Every game has these.

    @abstractmethod
    def set_up(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> State:
        """Return the state before the first move, in which a seat must be to move.

        Seats are handed out in a fixed order, so it is here that lots are drawn for who begins.
        """

    @abstractmethod
    def to_move(self, state: State) -> int | None:
        """Return the seat that must act, or None when chance must or the match is over."""

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[str]:
        """Return the moves of the seat to move, or none if no seat is.

        An undo is never among them, though `play` may take one.
        """

    @abstractmethod
    def play(self, state: State, move: str) -> State:
        """Return the state after `move`, and leave `state` as it is.

        `move` is whatever a player sent, so raise `Malformed` or `IllegalMove` for anything that
        may not be played. Matches are replayed, so the same move must always give the same state.
        """

    @abstractmethod
    def turn(self, state: State) -> int:
        """Return a number that changes whenever a turn ends. Clocks count turns, not moves."""

    @abstractmethod
    def ranks(self, state: State) -> Ranks | None:
        """Return the final rank of each seat, or None while the match goes on."""

    @abstractmethod
    def dump(self, state: State) -> Json:
        """Return the form in which the state is stored. Every later release must `load` it."""

    @abstractmethod
    def load(self, stored: Json) -> State:
        """Return a state equal to the one that was dumped. JSON has made its tuples into lists."""

    # Scores, secrets and chance.

    def scores(self, state: State) -> tuple[int, ...]:
        """Return each seat's score so far. A game whose number of seats varies must define it."""
        return (0,) * self.seats[0]

    def keeps_score(self, state: State) -> bool:
        """Say whether pages show the scores. By default they do if the game defines `scores`."""
        return type(self).scores is not Game.scores

    def seen_by(self, state: State, seat: int | None) -> State:
        """Return the state without whatever is hidden from this seat, or from a spectator (None).

        Pages, the API, the data download and bots get only this. The default hides nothing.
        """
        return state

    def chance_move(self, state: State, chance: Random) -> str | None:
        """Return what chance does now, or None unless it is chance's turn.

        The result is stored and given to `play` like any other move, so that the match replays.
        """
        return None

    def game_number(self, state: State) -> int:
        """Return which game of the match this is, from 1. Each game has fresh clocks."""
        return 1

    # A game with a log of its own defines these, so that the log can say who played what.

    def log_length(self, state: State) -> int:
        """Return how many events there have been. A stand-in's are noted by these numbers."""
        return 0

    def forced_turns(self, before: State, after: State) -> Sequence[int]:
        """Return the turns that `play` went through by itself, because they offered no choice."""
        return ()

    # Bots.

    def bot_move(self, bot: Bot, seen: State, chance: Random) -> str:
        """Return one move for this bot, which by default is any legal one.

        It may run in a process that has neither Django nor `GAMES`.
        """
        return chance.choice(self.legal_moves(seen))

    def bot_turn(self, bot: Bot, seen: State, chance: Random) -> list[str]:
        """Return one or more moves, which end no later than the bot's turn does."""
        return [self.bot_move(bot, seen, chance)]

    def bot_named(self, name: str) -> Bot | None:
        """Return this game's bot of exactly that name, if it has one."""
        return next((bot for bot in self.bots if bot.name == name), None)

    # Before a match.

    def clean_options(self, given: Mapping[str, object]) -> dict[str, str]:
        """Return the value of every option, with defaults for those that are not given.

        Raises `Malformed` for an unknown name or value. Extend it to refuse a combination.
        """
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

    def set_up_rematch(
        self, last: State, ranks: Ranks | None, chance: Random, prepared: str | None = None
    ) -> State | None:
        """Return the first state of a rematch in the same seats, or None to use `set_up`.

        `last` is the state in which the earlier match ended. `ranks` is None if it was aborted.
        """
        return None

    def needs_prepared(self, options: Mapping[str, str]) -> str | None:
        """Return the kind in `prepares` that a set-up with these options must be given, if any."""
        return None

    def prepare(self, kind: str, chance: Random) -> str:
        """Search for one set-up of this kind. A worker stores the text for a later `set_up`."""
        raise NotImplementedError

    @property
    def usual_clock(self) -> tuple[int, int]:
        """The base time and increment, in seconds, that the form for a new match suggests."""
        return self.live_clocks[1]

    def turns_each(self, seats: int) -> int | None:
        """Return about how many turns each player takes, or None for a short game.

        A long game's challenges warn how many days a correspondence match may last.
        """
        return None

    @property
    def is_long(self) -> bool:
        return bool(self.turns_each(self.seats[0]))

    def hand_overs(self, seats: int) -> int:
        """Return about how often a long match between people waits for someone to come.

        It assumes that they plan whatever they can, and is the basis of the expected length.
        """
        return seats * (self.turns_each(seats) or 0)

    # In competitions.

    def competition_options(self) -> dict[str, str]:
        """Return the options whose default is different in a competition."""
        return {}

    def set_up_in_order(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> State:
        """Return a first state in which seat 0 begins, so that a schedule can share that out.

        By default lots are drawn, as in any other match.
        """
        return self.set_up(seats, options, chance, prepared)

    def turns_in_all(self, seats: int, options: Mapping[str, str]) -> int:
        """Return about how many turns a long match has. A league's season is sized by this.

        Nobody has to plan, so it counts the turns that a plan could spare as well.
        """
        return seats * (self.turns_each(seats) or 10)

    def result_if_ended_now(self, state: State) -> tuple[Ranks, tuple[int, ...]] | None:
        """Return the ranks and scores by which a league judges a match that it cannot wait for.

        With None, whoever has used more time loses.
        """
        return None

    # During a match.

    def decisions_ahead(self, state: State, seat: int) -> Sequence[Decision]:
        """Return what this seat can plan now, soonest first. It must give away nothing hidden.

        A decision may leave the list only as a turn ends, and its plan then lapses.
        """
        return ()

    def moves_for(self, state: State, orders: Sequence[str]) -> Sequence[str]:
        """Return the moves that carry out these orders for the mover, to the end of their turn."""
        return orders

    def fingerprint(self, state: State) -> str:
        """Return a text by which the analysis board knows this position, or "" if it cannot help.

        It refuses to analyse what is being played, so a turned or mirrored position must give the
        same text.
        """
        return ""


# The games by slug. Django fills this from games/boards/registry.py as it starts, so it is empty
# in a process without Django.
GAMES: dict[str, Game[Any]] = {}


def default_game() -> str:
    """Return the slug of the game that is meant when none is named."""
    return next(iter(GAMES))
