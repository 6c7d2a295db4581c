"""Fills a new database with a small club, and prints what the tests need to know about it.

record.py runs this on a release's own code. It calls the services as the last one recorded had
them, so bring it up to date, and add what is newly stored, before recording the next.
"""

# ruff: noqa: E402

import json
from datetime import timedelta
from random import Random

import django

django.setup()

from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.utils import timezone

from accounts import guests, social
from accounts.models import Notice
from accounts.notifications import mailing
from games.api import tokens
from games.lobby import pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.matches import chat, deadlines, outages
from games.matches import services as matches
from games.matches.models import Match
from games.matches.terms import Terms, TimeControl
from games.moderation.services import access, club, deletion, players, reports, results
from games.study.puzzles.models import Puzzle
from games.study.quiz import services as quiz
from games.study.quiz.models import Category
from games.study.review.tasks import sweep_reviews
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, SLOW, fresh
from tests.games.study.puzzles import moves as puzzle_moves

LIVE = TimeControl(seconds=3600, increment=5)  # enough for the slowest machine that plays on


def member(name, **fields):
    player = factories.person(name, email=f"{name}@example.org", **fields)
    EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
    return player


def browser():
    return Client(headers={"Host": "okiya.test"})


def iki(seated, clock, *, until):
    """Played by the easiest bot's choices, until this holds of the match."""
    match = matches.start(terms=Terms("iki", {}, clock, rated=True), players=seated)
    game = match.terms.rules
    while not until(match := fresh(match)):
        seen = game.seen_by(match.load(), match.to_move)
        moves = game.bot_turn(game.bots[0], seen, Random(match.steps))
        outages.beat()
        if match.bot_due_at:
            matches.play_for_bot(match_id=match.pk, version=match.version, moves=moves)
        else:
            factories.play_each(match, moves)
    return match


def play_matches(maple, iris, pine):
    kozo, sparrow = factories.bot("Kozo"), factories.bot("Sparrow")
    won = factories.match(maple, iris, OPENER_LINE)
    factories.match(iris, maple, factories.FULL_BOARD, SLOW)
    matches.resign(match_id=factories.match(maple, pine, "c4 b3").pk, player_id=pine.pk)
    matches.abort(match_id=factories.match(pine, iris).pk, player_id=pine.pk)
    iki([maple, iris, kozo], SLOW, until=lambda match: not match.is_playing)
    sweep_reviews()

    factories.match(maple, iris, "c4 b3 c3", LIVE)
    factories.match(maple, iris, f"{OPENER_LINE} c4", SLOW, format="sets")
    factories.match(pine, sparrow, "c4", LIVE)  # with the bot to move
    factories.match(guests.create(), sparrow, "", SLOW, rated=False)
    talked = factories.match(maple, iris, "c4 b3", SLOW)
    matches.offer_draw(match_id=talked.pk, player_id=iris.pk)
    iki([pine, kozo], LIVE, until=lambda match: match.load().month >= 12)
    left = iki([maple, iris, pine], SLOW, until=lambda match: match.load().month >= 11)
    matches.resign(match_id=left.pk, player_id=pine.pk)  # so a bot stands in
    return won, talked


def study(player, client):
    round_ = quiz.start(player=player, topic=str(Category.objects.earliest("pk").pk))
    for _ in range(3):
        turn = round_.turns.last()
        quiz.answer(player=player, turn_id=turn.pk, place=turn.right)
        quiz.go_on(player=player, turn_id=turn.pk)
    client.get("/learn/puzzles/daily/", follow=True)
    puzzle_moves.solve(client, Puzzle.objects.get(day__isnull=False))
    return round_


def moderate(admin, maple, iris, talked):
    reports.report(reporter=maple, player=iris, reason="abuse", text="Rude chat", match=talked)
    players.warn(by=admin, player=iris, reason="Be kind")
    cherry, gone = member("cherry"), member("gone")
    results.annul(by=admin, match=factories.match(cherry, gone, OPENER_LINE), reason="Arranged")
    access.rename(by=admin, player=cherry, reason="Asked to", name="sakura")
    players.suspend(by=admin, player=cherry, reason="Arranged a match")
    deletion.delete_account(by=gone, player=gone, reason="Leaving")
    club.post_banner(by=admin, reason="News", banner="Club night is on Friday")
    club.invite(by=admin, reason="A friend")


def main():
    outages.beat()
    admin = member("keeper", is_staff=True, is_superuser=True)
    maple, iris = member("maple", time_zone="Asia/Tokyo"), member("iris")
    pine, willow = member("pine", mailing="digest"), member("willow")
    client = browser()
    client.post("/accounts/login/", {"login": "maple", "password": PASSWORD})
    TOTP.activate(iris, second_factor := generate_totp_secret())
    recovery_code = RecoveryCodes.activate(iris).get_unused_codes()[0]

    won, talked = play_matches(maple, iris, pine)
    chat.say(seat=talked.seat_of(iris.pk), text="Good luck, 置屋 🌸")
    chat.keep_note(seat=talked.seat_of(maple.pk), text="Watch the corner\nand the rain")
    round_ = study(maple, client)
    moderate(admin, maple, iris, talked)
    social.follow(by=maple, player=iris)
    social.block(by=pine, player=willow)
    deadlines.start_vacation(player=willow, days=5)
    pairing.join(player=willow, preset=PRESETS["okiya-daily"])
    terms = factories.terms(SLOW)
    challenge = lobby.challenge(challenger=iris, terms=terms, opponents=[maple])
    lobby.challenge(challenger=pine, terms=terms, opponents=[None], listed=True)

    browser().post("/accounts/password/reset/", {"email": willow.email})
    Notice.objects.filter(player=maple).update(mail_at=timezone.now() - timedelta(seconds=1))
    mailing.mail_notices(maple.pk)
    outages.beat()

    running = Match.objects.playing().order_by("pk")
    people = {seat.player for match in running for seat in match.people}
    return {
        "recorded_at": timezone.now().isoformat(),
        "password": PASSWORD,
        "session": client.cookies["sessionid"].value,
        "second_factor": second_factor,
        "recovery_code": recovery_code,
        "tokens": {
            player.username: tokens.create(player=player, label="Mine")
            for player in people
            if not player.is_guest
        },
        "running": [m.pk for m in running if not any(seat.player.is_guest for seat in m.seats)],
        "challenge": challenge.pk,
        # What `maple` is to find on each page.
        "pages": {
            "/": ["Club night is on Friday"],
            "/notices/": ["iris challenges you", "You drew your match against iris"],
            talked.get_absolute_url(): ["Good luck, 置屋 🌸", "Watch the corner\nand the rain"],
            won.get_absolute_url(): ["iris"],
            round_.get_absolute_url(): [round_.turns.last().answers[0]],
        },
    }


print(json.dumps(main()))
