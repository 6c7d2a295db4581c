"""Every socket and message, as every role."""

import json
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import URLResolver
from django.urls.resolvers import RoutePattern

from accounts.models import User
from games.matches.consumers import ACTIONS
from okiya_site import routing
from okiya_site.common.consumers import NOT_FOUND, NOT_UNDERSTOOD, SIGNED_OUT
from okiya_site.common.threads import in_thread
from tests.okiya_site.access.rows import DONE, SHOWN, TOLD, row
from tests.okiya_site.access.scene import ROLES
from tests.okiya_site.access.trying import HOST, converse, request, undone, verdict


def act(match, fields, **allowed):
    return row(f"act /ws/matches/{{{match}}}/", fields, **allowed, others=TOLD)


ACTS = [
    act("match", {"move": "c3", "version": "{version}"}, mover=DONE),
    act("iki", {"order": "way 2"}, players=DONE),
    act("iki", {"action": "repeat_orders"}, players=DONE),
    act("iki", {"rank": "way 2"}, players=DONE),
    act("iki", {"ask_me": "way"}, players=DONE),
    act("iki", {"clear_plan": "way"}, players=DONE),
    act("iki", {"action": "keep_orders"}, players=DONE),
    act("iki", {"action": "use_orders_once"}, players=DONE),
    act("offered", {"action": "accept_draw"}, players=DONE),
    act("awaited", {"action": "stop_waiting"}, players=DONE),
    act("match", {"action": "stop_waiting"}),
    act("match", {"action": "resign"}, players=DONE),
    act("match", {"action": "offer_draw"}, players=DONE),
    act("offered", {"action": "decline_draw"}, players=DONE),
    act("unbegun", {"action": "abort"}, players=DONE),
    act("match", {"action": "abort"}),
    act("deserted", {"action": "claim_win"}, mover=DONE),
    act("match", {"action": "claim_win"}),
    act("practice", {"action": "take_back"}, mover=DONE),
    act("match", {"action": "take_back"}),
    act("finished", {"action": "resign"}),
]
UNDERSTOOD = [
    row("ping /ws/", all=SHOWN),
    row("ping /ws/lobby/", all=SHOWN),
    row("ping /ws/matches/{match}/", all=SHOWN),
    row("echo /ws/matches/{match}/", all=SHOWN),
    row("seen /ws/matches/{match}/", mover=DONE, others=SHOWN),  # the notice of their turn
    row("watch /ws/lobby/", {"lists": ["challenges", "online"]}, all=SHOWN),
    row("search /ws/", {"active": True}, mover=DONE, others=SHOWN),
    row("search /ws/lobby/", {"id": "{search}"}, mover=DONE, others=SHOWN),  # as older pages say it
    row("search /ws/matches/{match}/", {"active": [{}]}, mover=DONE, others=SHOWN),
    *ACTS,
]
REFUSED = [
    row("act /ws/", {"action": "resign"}, all=NOT_UNDERSTOOD),
    row("act /ws/lobby/", {"action": "resign"}, all=NOT_UNDERSTOOD),
    # What the server tells its own consumers is not for pages to say.
    row("match_changed /ws/matches/{match}/", {"revision": 99}, all=NOT_UNDERSTOOD),
    row("watch /ws/lobby/", {"lists": [{}]}, all=NOT_UNDERSTOOD),
    row("pass_on /ws/", {"message": "Hello"}, all=NOT_UNDERSTOOD),
    row("echo /ws/matches/0/", all=NOT_FOUND),
    row("ping /ws/elsewhere/", all=403),
    row("ping /", all=403),
]


@pytest.mark.parametrize("row", UNDERSTOOD + REFUSED, ids=str)
def test_each_role_gets_its_due_and_no_more(scene, row):
    address, fields = row.filled(scene)
    outcomes = {}
    for role in ROLES:
        with undone() as changed:
            code, replies = converse(scene, role, address, {"type": row.verb, **fields})
        refused = any(reply["type"] == "refused" for reply in replies)
        outcomes[role] = verdict(code or (TOLD if refused else SHOWN), changed)
        assert not scene.secrets_in(json.dumps(replies), kept_from=role), role
    assert outcomes == row.expected


def test_a_form_is_allowed_what_a_socket_is(scene):
    client = Client()
    for each in ACTS:
        form = replace(each, verb="POST", address=f"{each.address.removeprefix('/ws')}act/")
        outcomes = {role: request(client, scene, form, role)[0] for role in ROLES}
        assert outcomes == each.expected, str(each)


def test_a_player_who_is_suspended_with_the_socket_open_cannot_act(scene):
    async def suspend():
        await in_thread(User.objects.filter(username="mover").update, is_active=False)

    address, resign = f"/ws/matches/{scene.ids['match']}/", {"type": "act", "action": "resign"}
    with undone() as changed:
        code, _ = converse(scene, "mover", address, resign, meanwhile=suspend)
    assert (code, changed) == (SIGNED_OUT, {"accounts_user"})


@pytest.mark.parametrize(
    "origin", ["null", "", "http://other.test", f"http://{HOST}.other.test", f"http://{HOST}:81"]
)
def test_no_socket_opens_for_another_site(scene, origin):
    for address in {each.filled(scene)[0] for each in UNDERSTOOD + REFUSED}:
        assert converse(scene, "mover", address, origin=origin) == (403, []), address


def test_the_table_has_every_socket_message_and_action(scene):
    def route(row):
        return URLResolver(RoutePattern("/"), routing.routes).resolve(row.filled(scene)[0]).route

    assert {route(row) for row in UNDERSTOOD + REFUSED} == set(routing.CONSUMERS)
    assert {(route(row), f"on_{row.verb}") for row in UNDERSTOOD} == {
        (route, name)
        for route, consumer in routing.CONSUMERS.items()
        for name in dir(consumer)
        if name.startswith("on_")
    }
    assert {row.data["action"] for row in ACTS if "action" in row.data} == set(ACTIONS)
