"""The steps from an empty site to a first season. Each is ticked by what it leaves behind."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Club, Invitation, SignUp, User
from games.clubhouse.models import Page
from games.competitions.models import Competition, Kind, Status
from games.moderation.models import Action


@dataclass(frozen=True)
class Step:
    name: str
    title: str
    hint: str
    url: str
    is_done: bool
    is_possible: bool = True


@dataclass(frozen=True)
class Checklist:
    steps: list[Step]

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps if step.is_possible)

    @property
    def total(self) -> int:
        return sum(step.is_possible for step in self.steps)

    @property
    def next_step(self) -> Step | None:
        return next((step for step in self.steps if step.is_possible and not step.is_done), None)


def of(club: Club) -> Checklist:
    steps = _name, _welcome, _logo, _sign_up, _mail, _rules, _members, _season
    return Checklist([step(club) for step in steps])


def _settings(field: str) -> str:
    return f"{reverse('club_measure', args=['settings'])}#id_{field}"


def _name(club: Club) -> Step:
    return Step(
        "name",
        _("Name the site and choose its language"),
        _("Members can still choose a language of their own."),
        _settings("name"),
        is_done=club.name != Club().name,
    )


def _welcome(club: Club) -> Step:
    return Step(
        "welcome",
        _("Write a welcome text"),
        _("It greets people on the home page."),
        _settings("welcome"),
        is_done=bool(club.welcome),
    )


def _logo(club: Club) -> Step:
    return Step(
        "logo",
        _("Add your logo"),
        _("It appears on every page, in e-mails and on the app’s icon."),
        reverse("change_logo"),
        is_done=bool(club.logo),
    )


def _sign_up(club: Club) -> Step:
    """Whoever saves the settings has seen this choice, and may well leave sign-up open."""
    is_changed = club.sign_up != SignUp.OPEN or club.private
    return Step(
        "sign-up",
        _("Choose who may sign up"),
        _("The current setting is “%s”.") % club.get_sign_up_display(),
        _settings("sign_up"),
        is_done=is_changed or Action.objects.filter(kind=Action.Kind.SETTINGS).exists(),
    )


def _mail(club: Club) -> Step:
    return Step(
        "mail",
        _("Send a test e-mail"),
        _("Check that invitations and notices will arrive.")
        if settings.SENDS_MAIL
        else _("E-mail is not set up. The site also works without it."),
        reverse("test_mail"),
        is_done=settings.SENDS_MAIL and bool(club.mail_tested_at),
        is_possible=settings.SENDS_MAIL,
    )


def _rules(club: Club) -> Step:
    return Step(
        "rules",
        _("Publish your house rules"),
        _("People see them when they sign up."),
        f"{reverse('admin:clubhouse_page_add')}?kind={Page.Kind.RULES}&published=on",
        is_done=any(page["kind"] == Page.Kind.RULES for page in club.pages),
    )


def _members(club: Club) -> Step:
    return Step(
        "members",
        _("Invite your members"),
        _("Import a spreadsheet, and everyone in it gets an invitation."),
        reverse("admin:accounts_invitations_import"),
        is_done=Invitation.objects.exists()
        or User.objects.members().filter(is_staff=False).exists(),
    )


def _season(club: Club) -> Step:
    leagues = Competition.objects.filter(kind=Kind.LEAGUE).exclude(status=Status.CANCELLED)
    is_done = leagues.exists()
    return Step(
        "season",
        _("Open your first season"),
        _("Start a league that members can enter."),
        reverse("competitions") if is_done else f"{reverse('admin:index')}#league",
        is_done=is_done,
    )
