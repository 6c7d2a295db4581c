"""Nothing that an IKI player or spectator receives depends on the cards and fires to come."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from games.matches import rendering, replay
from games.matches.models import Match
from games.pages.account import export
from tests.factories import fresh
from tests.games.matches.test_stand_ins import IKI, mid_turn, table, until

pytestmark = pytest.mark.usefixtures("time")
# Masked afresh for each response.
CSRF_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b")
FORM_ID = re.compile(r'name="form_id" value="[^"]+"')


def with_another_future(state, present):
    """Only what is still to come at `present` changes, so the same moves replay."""
    unseen = {card.key for card in present.stacks}
    stacks = (*(card for card in state.stacks if card.key not in unseen), *present.stacks[::-1])
    past = state.fires[: len(state.fires) - len(present.fires)]
    fires = (*past, *("B" if nagaya == "A" else "A" for nagaya in present.fires))
    previous = state.previous and with_another_future(state.previous, present)
    return state.but(stacks=stacks, fires=fires, previous=previous)


def received(match, viewer, client):
    url, middle = match.get_absolute_url(), match.steps // 2
    responses = [
        client.get(url),
        *(client.get(url, {"step": step}) for step in (0, match.steps + 50)),
        *(
            client.get(url, {"step": step}, headers={"HX-Request": "true"})
            for step in (middle, match.steps - 1)
        ),
        client.get(reverse("match_poll", args=[match.pk])),
        client.post(
            reverse("match_act", args=[match.pk]),
            {"move": "card nothing", "version": match.version},
            headers={"Accept": "application/json"},
        ),
    ]
    assert {response.status_code for response in responses} == {200}
    texts = [response.text for response in responses]
    texts.append(rendering.Display(fresh(match), viewer and viewer.pk).render())
    if viewer:
        texts.append("".join(export.everything(viewer)))
    return [FORM_ID.sub("", CSRF_TOKEN.sub("", text)) for text in texts]


@pytest.mark.parametrize("month", [1, 5])  # the first fire ends the fifth
def test_two_matches_that_differ_only_in_what_is_hidden_look_the_same(as_, month):
    match = mid_turn(until(table(3), lambda m: m.load().month == month))
    mover, other = match.waiting_for, match.mover.opponents[0].player
    viewers = [(mover, as_(mover)), (other, as_(other)), (None, Client())]
    for _, client in viewers:
        client.get(match.get_absolute_url())  # which marks its notices as seen
    before = [received(match, *viewer) for viewer in viewers]

    present = match.load()
    Match.objects.filter(pk=match.pk).update(
        setup=IKI.dump(with_another_future(IKI.load(match.setup), present)),
        state=IKI.dump(with_another_future(present, present)),
    )
    twin = fresh(match)
    assert all(twin.state[hidden] != match.state[hidden] for hidden in ("stacks", "fires"))
    assert IKI.dump(replay.state_after(twin, twin.steps)) == twin.state
    assert [received(twin, *viewer) for viewer in viewers] == before
