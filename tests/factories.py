"""Players and matches for tests, made through the site's own services."""

from itertools import count
from unittest import mock

from accounts.models import User
from games.ladder.models import Rating
from games.matches import services
from games.matches.models import Match
from games.matches.terms import Terms, TimeControl
from games.rules.game import GAMES
from games.rules.okiya.position import parse_deal

PASSWORD = "garden-path-9"
LIVE, SLOW = TimeControl(seconds=180, increment=2), TimeControl(days=3)
EIGHT_HOURS = TimeControl(hours=8)

# Whole games on DEAL, each named for how it ends.
DEAL = "e4b97ca3815062df"
OPENER_LINE = "c4 b3 c3 d1 c1 a3 c2"
ANSWERER_SQUARE = "c1 a3 d3 b3 d2 a2 b1 b2"
ANSWERER_BLOCK = "a2 c1 d4 a1 b4 d3 b3 d2"
BEST_PLAY = "d2 a2 c3 b1 b2 a3 c2 a4 a1 d4 c1 d1 b3"  # the opener wins with 3 tiles left
FULL_BOARD = "b4 b3 d3 d2 c1 a2 c3 c4 d4 a1 b2 b1 a4 c2 a3 d1"

_numbers = count(1)


def person(name=None, **fields):
    return User.objects.create_user(name or f"player{next(_numbers)}", password=PASSWORD, **fields)


def bot(name="Sparrow"):
    return User.objects.get(username=name, is_bot=True)


def rating(player, points, *, against_people=10, ladder="okiya-live"):
    return Rating.objects.create(
        player=player,
        ladder=ladder,
        points=points,
        matches=against_people,
        matches_against_people=against_people,
        opponents=min(against_people, 3),
        provisional=against_people < 10,
    )


def terms(clock=LIVE, *, rated=True, **options):
    return Terms("okiya", GAMES["okiya"].clean_options({}) | options, clock, rated)


def loaded_dice():
    """While this is entered, seat 0 opens a new match and every deal is DEAL."""
    dice = mock.Mock(randrange=lambda _: 0, sample=lambda *_: parse_deal(DEAL))
    return mock.patch.object(services.moves, "chance", dice)


def match(opener, answerer, moves="", clock=LIVE, **options):
    with loaded_dice():
        started = services.start(terms=terms(clock, **options), players=[opener, answerer])
    return play(started, moves)


def play(match, moves):
    """Play these moves, each for whoever is to move, and return the match as it then stands."""
    return play_each(match, moves.split())


def play_each(match, moves):
    for move in moves:
        match = fresh(match)
        with loaded_dice():
            services.play(
                match_id=match.pk, player_id=match.waiting_for_id, version=match.version, move=move
            )
    return fresh(match)


def fresh(match):
    return Match.objects.get(pk=match.pk)
