"""The stored form of a state. Cards, buildings and wares go by their keys in its deck."""

from functools import lru_cache

from games.rules.game import Json
from games.rules.iki.deck import Building, Card, Deck, Ware
from games.rules.iki.deck_file import stored_deck
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked, ForHire, Player, State, Tenant

EVENTS_KEPT = 8192  # every move stores and loads the whole log, whose old events never change


def dump(state: State) -> Json:
    undo, earlier = [], state.previous
    while earlier:
        # Within a turn the log only grows, so its length then is enough.
        undo.append({**_dump_position(earlier), "events": len(earlier.log)})
        earlier = earlier.previous
    log = list(map(_dump_event, state.log))
    return {"deck": state.deck.source, **_dump_position(state), "log": log, "undo": undo[::-1]}


def load(stored: Json) -> State:
    deck, log = stored_deck(stored["deck"]), tuple(map(_load_event, stored["log"]))
    previous = None
    for earlier in stored["undo"]:
        previous = _load_position(earlier, deck, log[: earlier["events"]], previous)
    return _load_position(stored, deck, log, previous)


def _keys(things: tuple[Card | Building | Ware, ...]) -> list[str]:
    return [thing.key for thing in things]


def _dump_position(state: State) -> Json:
    return {
        "start": state.start,
        "month": state.month,
        "turn": state.turn,
        "asked": state.asked.value,
        "queue": list(state.queue),
        "fire_order": list(state.fire_order),
        "players": [_dump_player(player) for player in state.players],
        "houses": {house: [t.owner, t.card.key, t.level] for house, t in state.houses.items()},
        "pool": [[card.key, coins] for card, coins in state.pool],
        "starters": _keys(state.starters),
        "buildings": _keys(state.buildings),
        "gone": list(state.gone),
        "stacks": _keys(state.stacks),
        "fires": list(state.fires),
        "hand": state.hand.key if state.hand else None,
        "dealt": list(state.dealt),
        "visited": state.visited.key if state.visited else None,
        "short": state.short,
        "history": [list(scores) for scores in state.history],
    }


def _load_position(
    stored: Json, deck: Deck, log: tuple[Event, ...], previous: State | None
) -> State:
    faces = deck.faces
    houses = sorted(stored["houses"].items())  # a database may reorder an object's keys
    return State(
        deck=deck,
        start=stored["start"],
        month=stored["month"],
        turn=stored["turn"],
        asked=Asked(stored["asked"]),
        queue=tuple(stored["queue"]),
        fire_order=tuple(stored["fire_order"]),
        players=tuple(_load_player(player, deck) for player in stored["players"]),
        houses={house: Tenant(owner, faces[key], level) for house, (owner, key, level) in houses},
        pool=tuple(ForHire(deck.cards[key], coins) for key, coins in stored["pool"]),
        starters=tuple(deck.cards[key] for key in stored["starters"]),
        buildings=tuple(deck.buildings[key] for key in stored["buildings"]),
        gone=tuple(stored["gone"]),
        stacks=tuple(deck.cards[key] for key in stored["stacks"]),
        fires=tuple(stored["fires"]),
        hand=faces.get(stored["hand"]),
        dealt=tuple(stored["dealt"]),
        visited=deck.cards.get(stored["visited"]),
        short=stored["short"],
        history=tuple(map(tuple, stored["history"])),
        log=log,
        previous=previous,
    )


def _dump_player(player: Player) -> Json:
    return {
        "goods": player.goods.amounts(),
        "square": player.square,
        "slot": player.slot,
        "retired": _keys(player.retired),
        "spent": list(player.spent),
        "fish": _keys(player.fish),
        "pipes": _keys(player.pipes),
        "pouches": _keys(player.pouches),
    }


def _load_player(stored: Json, deck: Deck) -> Player:
    wares = deck.wares
    return Player(
        goods=Goods(**stored["goods"]),
        square=stored["square"],
        slot=stored["slot"],
        retired=tuple(deck.cards[key] for key in stored["retired"]),
        spent=tuple(stored["spent"]),
        fish=tuple(wares[key] for key in stored["fish"]),
        pipes=tuple(wares[key] for key in stored["pipes"]),
        pouches=tuple(wares[key] for key in stored["pouches"]),
    )


@lru_cache(maxsize=EVENTS_KEPT)
def _dump_event(event: Event) -> str:
    """Such as `3 1 hire card=sawyer house=B2 paid.mon=3`, with `-` for no seat."""
    details = {"card": event.card, "house": event.house, "what": event.what, "number": event.number}
    for side, goods in ("paid", event.paid), ("took", event.took):
        details |= {f"{side}.{good}": amount for good, amount in goods.amounts().items()}
    head = f"{event.month} {'-' if event.seat is None else event.seat} {event.kind}"
    return head + "".join(f" {name}={value}" for name, value in details.items() if value)


@lru_cache(maxsize=EVENTS_KEPT)
def _load_event(text: str) -> Event:
    month, seat, kind, *pairs = text.split()
    details = dict(pair.split("=") for pair in pairs)
    paid, took = (
        Goods(*(int(details.get(f"{side}.{good}", 0)) for good in Goods._fields))
        for side in ("paid", "took")
    )
    card, house, what = (details.get(name, "") for name in ("card", "house", "what"))
    who, number = None if seat == "-" else int(seat), int(details.get("number", 0))
    return Event(int(month), who, Kind(kind), card, house, what, number, paid, took)
