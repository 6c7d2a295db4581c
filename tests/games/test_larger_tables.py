"""The lobby, matches, ladder and notices with a made-up game for up to four."""

from datetime import timedelta

import pytest

from games.ladder.ladders import Ladder, Pace
from games.ladder.standings import standings
from games.lobby import pairing
from games.lobby import services as lobby
from games.lobby.presets import Preset
from games.matches import deadlines, services
from games.matches.models import Match
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from games.rules.game import GAMES, Game
from tests import factories
from tests.factories import LIVE, SLOW, fresh


class HighestNumber(Game):
    """Everyone names a number twice, and the highest second number wins."""

    slug, name, seats, options, bots = "highest", "Highest", range(2, 5), (), ()

    live_clocks = ((60, 0),) * 3

    def set_up(self, seats, options, chance, prepared=None):
        return {"seats": seats, "named": []}

    def set_up_rematch(self, last, ranks, chance, prepared=None):
        return last | {"named": []}

    def to_move(self, state):
        return None if self.ranks(state) else self.turn(state) % state["seats"]

    def play(self, state, move):
        return state | {"named": [*state["named"], int(move)]}

    def turn(self, state):
        return len(state["named"])

    def scores(self, state):
        return (*state["named"][state["seats"] :], 0, 0, 0, 0)[: state["seats"]]

    def ranks(self, state):
        if self.turn(state) < 2 * state["seats"]:
            return None
        return tuple(
            1 + sum(other > own for other in self.scores(state)) for own in self.scores(state)
        )

    def game_number(self, state):
        return 1

    def seen_by(self, state, seat=None):
        return state

    def chance_move(self, *arguments):
        return None

    dump = load = seen_by
    legal_moves = bot_move = chance_move


@pytest.fixture
def players(monkeypatch, time):
    monkeypatch.setitem(GAMES, "highest", HighestNumber())
    return [factories.person() for _ in range(4)]


def terms(clock):
    return Terms("highest", {}, clock, rated=True)


def test_a_table_of_four_fills_plays_is_rated_annulled_and_rematched(players):
    host, named, *takers = players
    offer = lobby.challenge(challenger=host, terms=terms(SLOW), opponents=[named, None, None])
    *waiting, match = (
        lobby.accept(challenge_id=offer.pk, player=p).match for p in [*takers, named]
    )
    assert waiting == [None, None]

    deadlines.start_vacation(player=takers[0], days=1)
    assert factories.play(match, "0 0").stopped
    assert [player.notices.count() for player in players] == [0, 0, 1, 0]
    match = factories.play(match, "0 0 9 5 7 1")
    assert [seat.rating_change for seat in match.seats] == [20, -7, 7, -20]
    assert [player.notices.get().kind for player in players] == ["match_over"] * 4
    assert standings(Ladder("highest", Pace.CORRESPONDENCE)).first().player == host

    services.annul(match_id=match.pk)
    assert {player.ratings.get().points for player in players} == {1500}
    assert [bool(lobby.rematch(match=match, player=p).match) for p in players] == [False] * 3 + [
        True
    ]


def test_three_are_paired_and_either_can_claim_against_the_third(players, time):
    preset = Preset("highest-three", "Three", terms(LIVE), seats=3)
    for player in players:
        pairing.join(player=player, preset=preset)
    match = factories.play(Match.objects.get(), "0 0 0")
    time.passes(timedelta(seconds=30))
    sweep_matches()
    services.claim_win(match_id=match.pk, player_id=match.seats[2].player_id)
    assert [seat.rank for seat in fresh(match).seats] == [3, 1, 1]
    assert players[3].searches.get().match is None
