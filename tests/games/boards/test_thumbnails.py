import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from games.boards import registry, thumbnails
from games.rules.game import GAMES
from games.rules.iki.events import Kind
from games.rules.iki.state import Asked
from tests import factories
from tests.factories import SLOW
from tests.games.boards.test_iki_board import Sitting

pytestmark = pytest.mark.django_db


def is_whole(svg):
    """Whether it is well-formed, and has every symbol that it uses."""
    ids = {each.get("id") for each in ElementTree.fromstring(svg).iter()}
    return set(re.findall(r'href="#(.*?)"', svg)) <= ids


def test_okiyas_picture_marks_the_last_move_and_says_it(maple, iris):
    shown = thumbnails.of_match(factories.match(maple, iris, "c4 b3", SLOW))
    assert shown.last_move == "iris took the maple with the poem at b3."
    assert [(x, y, art) for x, y, art, marks in shown.shapes if "last" in marks] == [
        (109, 204, "token-1")
    ]
    assert is_whole(shown.svg())


def test_a_longer_match_says_which_game_it_is(maple, iris):
    match = factories.match(maple, iris, factories.OPENER_LINE, SLOW, format="pair")
    assert thumbnails.of_match(match).last_move == "Game 2: No tile has been taken yet."


@pytest.mark.parametrize("seats", [2, 4])
def test_ikis_picture_follows_a_whole_match(seats):
    sitting, hires = Sitting(seats), 0
    assert thumbnails.of_match(sitting.stored()).last_move == "January: Nobody has played yet."
    while sitting.state.asked is not Asked.OVER:
        sitting.play()
        state = sitting.state
        sitting.match.keep(state)
        shown = thumbnails.of_match(sitting.match)
        street = shown.shapes
        assert sum(house.owner is not None for house in street.houses) == len(state.houses)
        if (event := state.log[-1]).kind is Kind.HIRE:
            hires += 1
            assert f"{sitting.players[event.seat]} hired the" in shown.last_move
            assert [house.owner for house in street.houses if house.is_last] == [event.seat]
            assert [pawn.seat for pawn in street.pawns if pawn.is_last] == [event.seat]
    assert hires
    assert is_whole(shown.svg())


def test_a_game_is_given_only_what_a_spectator_sees(monkeypatch):
    match, given = Sitting(3).stored(), []
    monkeypatch.setattr(
        "games.boards.iki.thumbnail.of_state",
        lambda seen, _names: given.append(seen) or thumbnails.of_game("iki"),
    )
    thumbnails.of_match(match)
    assert match.load().stacks
    assert [(seen.stacks, seen.fires) for seen in given] == [((), ())]


def test_a_game_without_pictures_of_its_own_gets_its_seats_tokens(maple, iris, monkeypatch):
    bare = replace(registry.entry_of("okiya"), thumbnail="", cover="")
    monkeypatch.setattr(registry, "ENTRIES", [bare])
    match = factories.match(maple, iris, "c4", SLOW)
    before, after = thumbnails.of_match(match), thumbnails.of_match(factories.play(match, "b3"))
    assert before.last_move == "1 move has been played."
    assert before.svg() != after.svg()
    assert is_whole(after.svg())
    assert is_whole(thumbnails.of_game("okiya").svg())


@pytest.mark.parametrize("game", GAMES)
def test_each_games_cover_is_whole(game):
    assert is_whole(thumbnails.of_game(game).svg())
