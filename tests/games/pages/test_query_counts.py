"""No page asks the database more often for having more to show."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import social
from games.ladder.models import Rivalry
from games.lobby import listings
from games.lobby import services as lobby
from games.moderation.models import Action, Report
from tests import factories
from tests.factories import OPENER_LINE, SLOW

LISTS = "accounts/user matches/match ladder/ratingchange moderation/report moderation/action"
LISTS += " ladder/lopsidedpair"


def newcomer_meets(player):
    other = factories.person(real_name="Zoé", shows_real_name=True)
    social.mark_present(other.pk)
    social.follow(by=player, player=other)
    played = factories.match(player, other, OPENER_LINE)
    Rivalry.objects.filter(opponent=other).update(matches=5, wins=5)
    factories.match(player, other, clock=SLOW)
    factories.match(other, player, clock=SLOW)
    factories.match(other, factories.person())
    lobby.challenge(challenger=other, terms=factories.terms(SLOW), opponents=[None], listed=True)
    lobby.challenge(challenger=player, terms=factories.terms(SLOW), opponents=[other])
    lobby.challenge(challenger=other, terms=factories.terms(SLOW), opponents=[player])
    Report.objects.create(reporter=player, player=other, match=played, reason="abuse")
    Action.objects.create(kind="warn", by=player, player=other, match=played, reason="Rude")
    return played


def test_more_data_costs_no_more_queries(client, as_, maple):
    member, admin = as_(maple), as_(factories.person(is_staff=True, is_superuser=True))
    public = ["/", "/lobby/", "/ladder/", "/ladder/?q=p", "/players/maple/"]
    public.append(newcomer_meets(maple).get_absolute_url())
    lists = [f"/admin/{name}/{query}" for name in LISTS.split() for query in ("", "?q=p")]
    visits = {
        "visitor": (client, public),
        "member": (member, [*public, "/members/", "/members/?q=zoe&sort=okiya-live"]),
        "admin": (admin, ["/admin/", *lists]),
    }

    def counts():
        for who, (browser, paths) in visits.items():
            for path in paths:
                with CaptureQueriesContext(connection) as queries:
                    assert browser.get(path).status_code == 200
                yield who, path, len(queries)

    few = list(counts())
    for _ in range(3):
        newcomer_meets(maple)
    assert list(counts()) == few


def test_a_crowded_lobby_shows_the_followed_first_and_counts_everyone_else(maple, monkeypatch):
    monkeypatch.setattr(listings, "PLAYERS_SHOWN", 2)
    friend, blocked, *strangers = (factories.person() for _ in range(5))
    for player in friend, blocked, *strangers, maple:
        social.mark_present(player.pk)
    social.follow(by=maple, player=friend)
    social.block(by=maple, player=blocked)
    shown = listings.Lobby([maple.pk])
    first, second = (person.pk for person, _ in shown.online(maple.pk))
    assert (first, shown.online_count(maple.pk)) == (friend.pk, 4)
    assert second in [each.pk for each in strangers]
