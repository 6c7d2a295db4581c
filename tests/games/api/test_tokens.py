import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.api import tokens
from games.api.models import Token
from games.moderation.services.deletion import delete_account
from games.pages.account import export
from tests import factories

PAGE = "/accounts/tokens/"


@pytest.fixture
def page(as_, maple):
    client = as_(maple)
    client.post("/accounts/reauthenticate/", {"password": factories.PASSWORD})
    return client


def make(page, label="Laptop"):
    return re.search(r"okiya_[0-9a-f]{40}", page.post(PAGE, {"label": label}).text)[0]


def test_a_token_is_shown_once_and_stored_hashed(page, maple):
    secret = make(page, "<b>Mine")
    assert tokens.find(secret).player == maple
    listed = page.get(PAGE).text
    assert "&lt;b&gt;Mine" in listed
    assert secret[6:] not in listed + str(Token.objects.values().get())
    assert not User.objects.get(pk=maple.pk).is_program


def test_pressing_twice_leaves_the_token_that_is_shown(page):
    assert [bool(tokens.find(secret)) for secret in (make(page), make(page))] == [False, True]


def test_the_password_is_asked_for_first(as_, maple):
    assert "reauthenticate" in as_(maple).post(PAGE, {"label": "Laptop"}).url
    assert not Token.objects.exists()


def test_there_is_a_limit(page):
    for number in range(20):
        make(page, number)
    assert "Revoke one first" in page.post(PAGE, {"label": "More"}).text
    assert Token.objects.count() == 20


def test_only_its_owner_revokes_it(api, as_, maple, iris):
    caller = api(maple)
    revoke = f"{PAGE}{Token.objects.get().pk}/revoke/"
    as_(iris).post(revoke)
    caller.get("/me")
    as_(maple).post(revoke)
    caller.get("/me", status=401)


def test_use_is_noted_now_and_then(api, time, maple, django_assert_num_queries):
    caller = api(maple)
    caller.get("/ladders")
    first = Token.objects.get().used_at
    with django_assert_num_queries(2):  # the token, and the matches that await its player
        caller.get("/ladders")
    time.passes(timedelta(minutes=1))
    caller.get("/ladders")
    assert Token.objects.get().used_at == first + timedelta(minutes=1)


def test_suspension_stops_it(api, maple):
    caller = api(maple)
    User.objects.filter(pk=maple.pk).update(is_active=False)
    caller.get("/me", status=401)


def test_it_is_exported_without_its_digest_and_erased_with_the_account(api, maple):
    caller = api(maple)
    [exported] = json.loads("".join(export.everything(maple)))["tokens"]
    assert list(exported) == ["label", "created_at", "used_at"]
    delete_account(by=maple, player=maple, reason="Leaving")
    caller.get("/me", status=401)
    assert not Token.objects.exists()


@pytest.mark.parametrize("flags", [[], ["--program"]])
def test_the_command_prints_a_token_and_nothing_else(maple, capsys, flags):
    call_command("token", "MAPLE", *flags)
    printed = capsys.readouterr()
    player = tokens.find(printed.out.removesuffix("\n")).player
    assert (player, player.is_program, printed.err) == (maple, bool(flags), "")


@pytest.mark.parametrize("name", ["nobody", "Sparrow"])
def test_the_command_is_for_members(db, name):
    with pytest.raises(CommandError):
        call_command("token", name)
