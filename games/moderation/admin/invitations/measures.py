from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import AddressField, RealNameField
from accounts.models import Club, Invitation, SignUp, User
from games.moderation import powers
from games.moderation.admin.forms import Reason
from games.moderation.admin.measures import Measure, page_of
from games.moderation.services import invitations
from okiya_site.common import links


class InviteForm(Reason):
    real_name = RealNameField(label=_("Their real name"), required=False, help_text=_("Optional."))
    email = AddressField(
        label=_("Their e-mail address"),
        max_length=254,
        required=False,
        help_text=_("Optional. If the site can send e-mail, it sends them the invitation."),
    )
    # A page from an earlier release sends this, which was not meant for the invited person to read.
    note = forms.CharField(max_length=100, required=False, widget=forms.HiddenInput)
    field_order = ["real_name", "email"]


def closed_caution(site: Club) -> str:
    if site.sign_up != SignUp.CLOSED:
        return ""
    return gettext(
        "Sign-up is closed, so invitations are not sent and do not work. An admin can open it in "
        "the site’s settings."
    )


def caution(site: Club) -> str:
    """Before invitations are mailed."""
    if closed := closed_caution(site):
        return closed
    if settings.SENDS_MAIL and links.is_local(links.for_mail("/")):
        return gettext(
            "Links in e-mails will work only on this computer. Set OKIYA_URL to the site’s address."
        )
    return ""


def _moderates(by: User, target: object) -> bool:
    return powers.moderates(by)


def _say_renewed(request: HttpRequest, target: object, count: int | None) -> None:
    count = count or 1
    if settings.SENDS_MAIL:
        words = ngettext(
            "%(count)d invitation is being sent again.",
            "%(count)d invitations are being sent again.",
            count,
        )
    else:
        words = ngettext(
            "%(count)d invitation was renewed.", "%(count)d invitations were renewed.", count
        )
    messages.success(request, words % {"count": count})


INVITE: Measure[Club] = Measure(
    "invite",
    _("Invite someone"),
    _("You get a link that lets one person sign up."),
    invitations.invite,
    _moderates,
    InviteForm,
    caution=caution,
    then=lambda request, site, invitation: redirect(page_of(invitation)),
)
REVOKE: Measure[Invitation] = Measure(
    "revoke",
    _("Revoke"),
    _("The link stops working, and no more reminders are sent."),
    invitations.revoke,
    _moderates,
    applies=invitations.may_be_revoked,
)
REMIND: Measure[Invitation] = Measure(
    "remind",
    _("Renew"),
    _("The link will work for 30 days from now. If the site can send e-mail, it is sent again."),
    invitations.remind,
    _moderates,
    forms.Form,
    applies=lambda invitation: Invitation.objects.awaited().filter(pk=invitation.pk).exists(),
    caution=lambda invitation: caution(Club.get()),
    then=_say_renewed,
)


def remind_all() -> Measure[Club]:
    """Its words depend on who is left, and on whether there is mail."""
    count = invitations.due_a_reminder().count()
    if settings.SENDS_MAIL:
        label = gettext("Send a reminder")
        explanation = ngettext(
            "%(count)d person who has not joined will get their invitation again.",
            "%(count)d people who have not joined will get their invitation again.",
            count,
        )
    else:
        label = gettext("Renew the invitations")
        explanation = ngettext(
            "%(count)d person has not joined yet.", "%(count)d people have not joined yet.", count
        )
    lasts = gettext("Their links will work for 30 days from now, even those that have expired.")
    return Measure(
        "remind",
        label,
        f"{explanation % {'count': count}} {lasts}",
        invitations.remind_all,
        _moderates,
        forms.Form,
        applies=lambda site: count,
        caution=caution,
        then=_say_renewed,
    )
