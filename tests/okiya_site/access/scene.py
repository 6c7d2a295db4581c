"""A small club with one of everything. What is private in it belongs to `mover`, or to staff."""

from datetime import timedelta
from unittest import mock

from allauth.account.internal.flows.login import record_authentication
from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.conf import settings
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.test import Client
from django.utils import timezone
from PIL import Image

from accounts import guests, social
from accounts.models import Announcement, User
from accounts.notifications import mailing
from games.api import tokens
from games.api.models import Token
from games.clubhouse import logos
from games.clubhouse.models import Article, Page
from games.competitions import services as competitions
from games.ladder.models import RatingChange, Rivalry
from games.lobby import attendance, pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.matches import chat, deadlines
from games.matches import services as matches
from games.matches.models import Match
from games.matches.terms import Terms
from games.moderation.models import Action
from games.moderation.services import access, club, invitations, players, reports
from games.study.puzzles.models import Puzzle
from games.study.quiz import services as quiz
from games.study.quiz.models import Question
from games.study.review.models import Outlier
from tests import factories
from tests.factories import OPENER_LINE, SLOW
from tests.games.competitions import hosting
from tests.games.matches.test_stand_ins import until
from tests.push_service import Subscription

# `waiter` is the player not to move. `spectator` follows `mover`, and has their match open.
MEMBERS = "stranger", "spectator", "waiter", "mover", "suspended", "moderator", "superuser"
ROLES = "visitor", "guest", *MEMBERS
FREE_DEAL = "0123456789abcdef"  # in no running match between people, so it may be studied
SECOND_FACTOR = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


class Scene:
    def __init__(self):
        self.people = {
            name: factories.person(name, email=f"{name}@example.test")
            for name in (*MEMBERS, "culprit", "colleague")
        } | {"guest": guests.create()}
        self._appoint_staff()
        self.ids = {name: person.pk for name, person in self.people.items()}
        self.ids |= self._matches() | self._belongings() | self._cases() | self._competitions()
        self.ids |= self._clubhouse()
        self.tokens = {role: tokens.create(player=self[role], label="Mine") for role in MEMBERS}
        self.ids["token"] = self["mover"].tokens.get().pk
        Token.objects.update(used_at=timezone.now())
        players.suspend(by=self["superuser"], player=self["suspended"], reason="Rude")
        # Even the suspended player has a session, as if ending it had failed.
        self.sessions = {role: self._log_in(self[role]) for role in ROLES if role != "visitor"}
        self.ids["push_device"] = self._subscribe("mover").pk
        self.secrets = self._secrets()

    def __getitem__(self, name):
        return User.objects.get(pk=self.people[name].pk)

    def _subscribe(self, role):
        fields = Subscription("http://127.0.0.1:1").fields
        key = self.sessions[role][settings.SESSION_COOKIE_NAME]
        return self[role].push_devices.create(session_key=key, language="en-gb", **fields)

    def _appoint_staff(self):
        User.objects.filter(username="superuser").update(is_staff=True, is_superuser=True)
        for name in "moderator", "colleague":
            User.objects.filter(username=name).update(is_staff=True)
            self[name].groups.add(Group.objects.get(name="Moderators"))

    def _matches(self):
        mover, waiter = self["mover"], self["waiter"]
        match = factories.match(mover, waiter, "c4 b3", SLOW)
        chat.say(seat=match.seat_of(waiter.pk), text="a-line-of-chat")
        for player in mover, waiter:
            chat.keep_note(seat=match.seat_of(player.pk), text=f"a-note-by-{player}")
        social.follow(by=self["spectator"], player=mover)
        deadlines.attend(match.pk, self["spectator"].pk)
        deserted = factories.match(waiter, mover, "c4 b3")
        Match.objects.filter(pk=deserted.pk).update(claim_at=timezone.now())
        offered = factories.match(mover, waiter, "c4 b3", SLOW)
        matches.offer_draw(match_id=offered.pk, player_id=waiter.pk)
        with mock.patch.object(factories, "DEAL", FREE_DEAL):
            practice = factories.match(mover, factories.bot(), "a1 b1", SLOW, rated=False)
        iki = matches.start(terms=Terms("iki", {}, SLOW, rated=True), players=[mover, waiter])
        casual_iki = self._casual_iki()
        awaited = matches.start(
            terms=factories.terms(), players=[mover, waiter], await_players=True
        )
        return {
            "awaited": awaited.pk,
            "match": match.pk,
            "version": match.version,
            "unbegun": factories.match(mover, waiter, "", SLOW).pk,
            "finished": factories.match(mover, waiter, OPENER_LINE).pk,
            "staff_match": factories.match(self["moderator"], self["culprit"], OPENER_LINE).pk,
            "deserted": deserted.pk,
            "offered": offered.pk,
            "practice": practice.pk,
            "iki": iki.pk,
            "casual_iki": casual_iki.pk,
            "casual_iki_version": casual_iki.version,
            "finished_iki": matches.resign(match_id=self._casual_iki().pk, player_id=mover.pk).pk,
        }

    def _casual_iki(self):
        """In its second month, with `mover` to move."""
        terms = Terms("iki", {}, SLOW, rated=False)
        match = matches.start(terms=terms, players=[self["mover"], factories.bot("Kozo")])
        return until(match, lambda match: match.load().month == 2 and not match.is_bots_turn)

    def _belongings(self):
        mover = self["mover"]
        TOTP.activate(mover, SECOND_FACTOR)
        self.recovery_code = RecoveryCodes.activate(mover).get_unused_codes()[0]
        for role in MEMBERS:
            EmailAddress.objects.create(user=self[role], email=self[role].email, primary=True)
        social.block(by=self["waiter"], player=self["colleague"])
        deadlines.start_vacation(player=self["waiter"], days=2)
        players.warn(by=self["superuser"], player=mover, reason="a-warning")
        question = Question.objects.first()
        round_ = quiz.start(player=mover, topic=str(question.category_id))
        terms = factories.terms(SLOW)
        search = pairing.join(player=mover, preset=PRESETS["okiya-daily"])
        pairing.join(player=mover, preset=PRESETS["iki-fast"])
        attendance.hold(mover.pk)  # which only their socket may end
        return {
            "notice": mover.notices.latest("pk").pk,
            "unsubscribe": mailing.unsubscribe_path(mover).split("/")[-2],
            "search": search.pk,
            "challenge": lobby.challenge(
                challenger=self["waiter"], terms=terms, opponents=[mover]
            ).pk,
            "table": lobby.challenge(
                challenger=self["waiter"],
                terms=Terms("iki", {}, SLOW, rated=False),
                opponents=[factories.bot("Kozo"), None],
            ).pk,
            "round": round_.pk,
            "turn": round_.turns.get().pk,
            "question": question.pk,
            "category": question.category_id,
            "puzzle": Puzzle.objects.first().pk,
        }

    def _cases(self):
        boss, culprit = self["superuser"], self["culprit"]
        TOTP.activate(culprit, SECOND_FACTOR)
        tomorrow = timezone.now() + timedelta(days=1)
        players.mute(by=boss, player=culprit, reason="Rude", until=tomorrow)
        match = Match.objects.filter(chat__isnull=False).get()
        complaint = {"reporter": self["mover"], "reason": "abuse"}
        reports.report(**complaint, player=self["waiter"], match=match, text="a-complaint")
        reports.report(**complaint, player=self["moderator"], text="a-grievance-about-staff")
        figures = "games", "choices", "sound", "deep", "deep_sound", "expected", "variance"
        for player in culprit, self["colleague"]:
            Outlier.objects.create(player=player, **dict.fromkeys(figures, 2) | {"expected": 1})
        club.post_banner(by=boss, reason="a-reason", banner="Welcome")
        self.invitation = invitations.invite(by=boss, reason="A friend", email="friend@a.org")
        return {
            "report": self["waiter"].reports.get().pk,
            "staff_report": self["moderator"].reports.get().pk,
            "invitation": self.invitation.pk,
            "reset": access.make_reset_path(by=boss, player=culprit, reason="a-reason").split("/")[
                -2
            ],
            "entry": Action.objects.first().pk,
            "rating_change": RatingChange.objects.first().pk,
            "pair": Rivalry.objects.get(opponent=self["waiter"]).pk,
            "staff_pair": Rivalry.objects.get(opponent=culprit).pk,
            "match_type": ContentType.objects.get_for_model(Match).pk,
        }

    def _competitions(self):
        """`mover` organises an arena by link, which `waiter` has entered."""
        self.arena = competitions.create(
            organiser=self["mover"],
            name="Cup",
            kind="arena",
            terms=factories.terms(),
            starts_at=hosting.soon(days=1),
            minutes=60,
            listed=False,
        )
        competitions.join(competition_id=self.arena.pk, player=self["waiter"], key=self.arena.key)
        self.arena.entrants.update(present_until=timezone.now())  # so that renewing it shows
        field = hosting.people(3)
        league = hosting.play_season(hosting.started("league", field), field)
        return {
            "arena": self.arena.pk,
            "open_league": hosting.organise("league").pk,
            "league": league.pk,
            "entrant": league.entrants.first().pk,
            "pairing": league.pairings.first().pk,
        }

    def _clubhouse(self):
        logos.replace(by=self["superuser"], logo=Image.new("RGBA", (8, 8), "red"))
        for slug in "contact", "about":
            page = Page.objects.create(
                title=slug, slug=slug, body="Hello", published=True, public=slug == "contact"
            )
        Page.objects.create(title="Draft", slug="draft", body="Hello", public=True)
        words = {"title": "Hello", "body": "Hello", "date": timezone.now()}
        return {
            "page": page.pk,
            "article": Article.objects.create(**words, published=True).pk,
            "draft": Article.objects.create(**words).pk,
            "announcement": Announcement.objects.create(subject="Hi", body="Hi", recipients=0).pk,
        }

    def _log_in(self, player):
        client = Client()
        client.force_login(player)
        request = HttpRequest()
        request.user, request.session = player, (session := client.session)
        record_authentication(request, player, "password", reauthenticated=True)
        session.save()
        return {settings.SESSION_COOKIE_NAME: session.session_key}

    def _secrets(self):
        """Each as its kind, its text, and who may read it anywhere."""
        return [
            ("chat", "a-line-of-chat", {"mover", "waiter"}),
            ("note", "a-note-by-mover", {"mover"}),
            ("note", "a-note-by-waiter", {"waiter"}),
            ("warning", "a-warning", {"mover"}),
            ("report", "a-complaint", {"mover"}),
            ("report on staff", "a-grievance-about-staff", {"mover", "superuser"}),
            ("invitation", self.invitation.code, set()),
            ("competition's key", self.arena.key, {"mover", "waiter"}),
            ("recovery code", self.recovery_code, {"mover"}),
            ("second factor", SECOND_FACTOR, set()),
            *(("e-mail", self[role].email, {role}) for role in MEMBERS),
            *(("password", self[role].password, set()) for role in MEMBERS),
            *(("token", secret, set()) for secret in self.tokens.values()),
            *(("token", token.digest, set()) for token in Token.objects.all()),
            *(("session", *cookie.values(), set()) for cookie in self.sessions.values()),
        ]

    def secrets_in(self, text, *, kept_from=None):
        return {
            kind
            for kind, secret, readers in self.secrets
            if secret in text and kept_from not in readers
        }
