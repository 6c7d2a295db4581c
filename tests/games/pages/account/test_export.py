import json

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import personal, social
from accounts.models import User
from games.lobby import services as lobby
from games.matches import deadlines
from games.matches.models import ChatLine, Move, Seat
from games.matches.personal import export as export_matches
from games.moderation.models import Action, Report
from games.moderation.services import deletion
from games.pages.account import export
from games.rules.game import GAMES
from okiya_site.common import personal_data
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, SLOW

pytestmark = pytest.mark.django_db

EXPORTED = {
    "api.Token.player",
    "account.EmailAddress.user",
    "accounts.Block.by",
    "accounts.Follow.by",
    "accounts.Invitation.used_by",
    "accounts.Notice.player",
    "accounts.Presence.player",
    "accounts.PushDevice.player",
    "accounts.User_groups.user",
    "competitions.Competition.organiser",
    "competitions.Entrant.player",
    "ladder.EarlyLoss.loser",
    "ladder.EarlyLoss.winner",
    "ladder.Rating.player",
    "lobby.Challenge.challenger",
    "lobby.Place.player",
    "lobby.Search.player",
    "matches.ChatLine.author",
    "matches.Seat.player",
    "matches.Vacation.player",
    "mfa.Authenticator.user",
    "moderation.Action.player",
    "moderation.Report.reporter",
    "puzzles.Attempt.player",
    "puzzles.Puzzler.player",
    "quiz.Attempt.player",
    "quiz.Round.player",
    "quiz.Score.player",
    "review.Performance.player",
    "usersessions.UserSession.user",
}
LEFT_OUT = {
    "accounts.Block.player": "someone else's private choice",
    "accounts.Follow.player": "someone else's private choice",
    "accounts.Notice.about": "someone else's notice",
    "accounts.Notice.also_about": "someone else's notice",
    "accounts.Notice_also_about.user": "someone else's notice",
    "accounts.User_user_permissions.user": "how the site is run",
    "admin.LogEntry.user": "what an admin did to others",
    "ladder.Rivalry.opponent": "the mirror of their own record",
    "matches.Match.waiting_for": "follows from the match's state",
    "moderation.Action.by": "what a moderator did to others",
    "moderation.Report.closed_by": "what a moderator did to others",
    "moderation.Report.player": "would give away who reported them",
    "review.Outlier.player": "the moderators' own evidence",
}


def download(client):
    return client.post("/accounts/data/")


def live_a_little(player):
    other = factories.person()
    match = factories.match(player, other, OPENER_LINE)
    factories.match(player, other, "c4 b3", SLOW)
    for who in player, other:
        Seat.objects.filter(match=match, player=who).update(note=f"{who}'s note")
        ChatLine.objects.create(match=match, author=who, text=f"<b>{who} says</b>")
    lobby.challenge(challenger=other, terms=factories.terms(SLOW), opponents=[player])
    social.follow(by=player, player=other)
    social.block(by=player, player=factories.person())
    for by, about in (player, other), (other, player):
        Report.objects.create(reporter=by, player=about, text=f"{by}'s report", note="in private")
    Action.objects.create(kind=Action.Kind.WARN, player=player, reason="Be kind")
    Action.objects.create(kind=Action.Kind.CLOSE_REPORT, player=player, reason="in private")
    deadlines.start_vacation(player=player, days=1)
    deadlines.end_vacation(player=player)
    return other


def test_every_reference_to_a_player_is_exported_or_left_out_on_purpose():
    references = {
        f"{relation.related_model._meta.label}.{relation.field.name}"
        for relation in User._meta.get_fields(include_hidden=True)
        if relation.auto_created and not relation.concrete
    }
    assert references == EXPORTED | LEFT_OUT.keys()


def test_every_column_of_a_player_is_exported_or_left_out_on_purpose():
    exported = {*personal.ACCOUNT.split(), *personal.PREFERENCES.split()}
    left_out = {"id", "password", "is_active", "is_bot", "is_guest", "is_kept", "deleted_at"}
    left_out |= {"sessions_ended"}
    assert {field.name for field in User._meta.concrete_fields} == exported | left_out


def test_the_file_holds_what_is_theirs_and_nothing_secret(client, maple):
    other, secret = live_a_little(maple), generate_totp_secret()
    client.post("/accounts/login/", {"login": "maple", "password": PASSWORD})
    TOTP.activate(maple, secret)
    response = download(client)
    assert response.headers["Content-Disposition"] == 'attachment; filename="maple.json"'
    assert "no-store" in response.headers["Cache-Control"]
    text = response.getvalue().decode()
    data = json.loads(text)
    match = data["matches"][0]
    assert " ".join(move["text"] for move in match["moves"]) == OPENER_LINE
    assert [player["name"] for player in match["players"]] == ["maple", other.username]
    assert (match["note"], match["chat"][0]["text"]) == ("maple's note", "<b>maple says</b>")
    assert data["ratings"][0]["changes"][0]["match"] == match["id"]
    lists = "devices second_factors challenges follows blocks vacations notices reports sanctions"
    assert [name for name in lists.split() if not data[name]] == []
    private = maple.password, secret, client.session.session_key, f"{other}'s", f"{other} says"
    assert [each for each in [*private, "in private"] if each in text] == []


def test_what_a_game_hides_stays_hidden(as_, maple, iris, monkeypatch):
    match, game = factories.match(maple, iris, "c4"), GAMES["okiya"]
    Move.objects.filter(match=match).update(seat=None, text="the deck's order")
    monkeypatch.setattr(game, "seen_by", lambda state, seat: f"what {seat} sees")
    monkeypatch.setattr(game, "dump", lambda state: state)
    [shown] = json.loads(download(as_(maple)).getvalue())["matches"]
    assert shown["setup"] == shown["state"] == "what 0 sees"
    assert [move["text"] for move in shown["moves"]] == [None]


def test_the_pieces_make_the_text_that_json_itself_would_write(maple):
    live_a_little(maple)
    text = "".join(export.everything(maple))
    assert text == json.dumps(json.loads(text), indent=1, ensure_ascii=False)


def test_each_further_match_costs_three_queries_or_four_while_it_runs(maple):
    def queries():
        live_a_little(maple)  # two matches
        with CaptureQueriesContext(connection) as made:
            list(export.everything(maple))
        return len(made)

    assert queries() + 14 == queries() + 7 == queries()


@pytest.mark.parametrize("batch", [1, 2, 5, 6])
def test_batches_miss_no_row_and_repeat_none_where_the_order_has_ties(batch):
    players = [factories.person(digest_hour=hour) for hour in (9, 7, 9, 7, 7)]
    found = personal_data.each(User.objects.members(), by="digest_hour", batch=batch)
    assert list(found) == sorted(players, key=lambda player: player.digest_hour)


def test_a_download_that_a_deletion_overtakes_is_not_finished(maple):
    live_a_little(maple)
    pieces = export.everything(maple)
    sent = [next(pieces)]
    deletion.delete_account(by=maple, player=maple, reason="Leaving")
    with pytest.raises(User.DoesNotExist):
        sent.extend(pieces)
    with pytest.raises(json.JSONDecodeError):
        json.loads("".join(sent))


def test_downloads_are_limited_for_each_player(client, as_, maple, iris):
    assert [download(as_(maple)).status_code for _ in range(6)] == [200] * 5 + [302]
    assert "5 times an hour" in as_(maple).post("/accounts/data/", follow=True).text
    assert download(as_(iris)).status_code == 200
    assert download(client).url == "/accounts/login/"


def test_a_match_that_changes_during_the_download_has_the_moves_of_its_state(maple, iris):
    _, second = (factories.match(maple, iris, "c4") for _ in range(2))
    matches = export_matches(maple)["matches"]
    next(matches)  # which has read both
    second = factories.play(second, "b3")
    exported = next(matches)
    assert (exported["state"], len(exported["moves"])) == (second.state, 2)
