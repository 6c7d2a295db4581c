"""The measures on the admin's front page, which concern the whole site."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, User
from games.moderation import powers
from games.moderation.admin import forms, invitations
from games.moderation.admin.measures import Button, Measure, button, confirm, offered
from games.moderation.services import club, log


def _moderates(by: User, site: Club) -> bool:
    return powers.moderates(by)


MEASURES: list[Measure[Club]] = [
    Measure(
        "banner",
        _("Post a banner"),
        _("Everyone sees it at the top of every page, until it is removed."),
        club.post_banner,
        _moderates,
        forms.Banner,
        initial=lambda site: {"banner": site.banner},
        depends_on=lambda site: log.ABOUT_THE_BANNER,
    ),
    Measure(
        "remove-banner",
        _("Remove the banner"),
        _("Pages no longer show it."),
        club.remove_banner,
        _moderates,
        applies=lambda site: site.banner,
        depends_on=lambda site: log.ABOUT_THE_BANNER,
    ),
    Measure(
        "pause",
        _("Pause correspondence clocks"),
        _("Every correspondence clock stops until you resume. Players can still move."),
        club.pause,
        _moderates,
        applies=lambda site: not site.correspondence_paused,
    ),
    Measure(
        "resume",
        _("Resume correspondence clocks"),
        _("Clocks continue from where they stopped."),
        club.resume,
        _moderates,
        applies=lambda site: site.correspondence_paused,
    ),
    invitations.INVITE,
    Measure(
        "settings",
        _("Change settings"),
        _("Changes apply at once, for everyone."),
        club.configure,
        lambda by, site: powers.administers(by),
        forms.Settings,
        initial=lambda site: {
            "name": site.name,
            "welcome": site.welcome,
            "language": site.language,
            "sign_up": site.sign_up,
            "private": site.private,
            "organisers": site.organisers,
        },
    ),
]


def club_buttons(request: HttpRequest) -> list[Button]:
    site = Club.get()
    return [
        button(measure, site, reverse("club_measure", args=[measure.slug]))
        for measure in offered(request, MEASURES, site)
    ]


def club_view(request: HttpRequest, slug: str) -> HttpResponse:
    if not (measure := next((each for each in MEASURES if each.slug == slug), None)):
        raise Http404
    return confirm(request, measure, Club.get(), reverse("admin:index"))
