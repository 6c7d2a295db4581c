import re

import pytest

from accounts import social
from accounts.models import Follow
from games.lobby import pairing, services
from games.lobby.models import Challenge
from games.lobby.presets import PRESETS
from games.matches.models import Match
from okiya_site.common.refusals import NotYours
from tests import factories
from tests.factories import OPENER_LINE, terms


def online_for(client):
    return re.findall(r"against=player&amp;name=(\w+)", client.get("/lobby/").text)


def test_followed_players_lead_the_online_list(as_, maple, iris, pine):
    as_(maple).post("/players/pine/follow/")
    as_(maple).post(f"/players/{factories.person('absent')}/follow/")
    for player in maple, iris, pine:
        social.mark_present(player.pk)
    assert online_for(as_(maple)) == ["pine", "iris"]
    following = as_(maple).get("/players/maple/").context["following"]
    assert [(str(each), each.is_online) for each in following] == [
        ("pine", True),
        ("absent", False),
    ]
    as_(maple).post("/players/pine/unfollow/")
    assert online_for(as_(maple)) == ["iris", "pine"]


@pytest.mark.parametrize("way", [1, -1])
def test_a_block_stops_challenges_and_pairing_either_way(as_, maple, iris, way):
    one, other = (maple, iris)[::way]
    finished = factories.match(one, other, OPENER_LINE)
    pending = services.challenge(challenger=one, terms=terms(), opponents=[other])
    listed = services.challenge(challenger=one, terms=terms(), opponents=[None], listed=True)
    social.follow(by=one, player=other)
    as_(maple).post("/players/iris/block/")

    assert Challenge.objects.get(pk=pending.pk).status == "cancelled"
    assert not Follow.objects.exists()
    assert listed.pk not in as_(other).get("/lobby/").text
    for attempt in [
        lambda: services.challenge(challenger=one, terms=terms(), opponents=[other]),
        lambda: services.accept(challenge_id=listed.pk, player=other),
        lambda: services.rematch(match=finished, player=one),
    ]:
        with pytest.raises(NotYours, match="blocked"):
            attempt()
    for player in one, other:
        pairing.join(player=player, preset=PRESETS["okiya-fast"])
    assert not Match.objects.playing().exists()

    as_(maple).post("/players/iris/unblock/")
    pairing.pair(PRESETS["okiya-fast"])
    assert Match.objects.playing().exists()
