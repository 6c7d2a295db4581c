"""Who may do what in the admin."""

from tests.okiya_site.access.rows import AWAY, DONE, LOG_IN, SHOWN, row

WHY = {"reason": "Because"}
UNTIL = WHY | {"until": "2030-02-01"}
CONDUCT = {
    "warn": WHY,
    "mute": UNTIL,
    "unmute": WHY,
    "rename": WHY | {"name": "renamed"},
    "suspend": UNTIL,
    "reset-second-factor": WHY,
}
IN_THE_LOG = ["warning"]


def staff(request, data=None, *, moderator, superuser, see=()):
    verb, address = request.split()
    outcomes = {"moderator": moderator, "superuser": superuser, "others": LOG_IN}
    return row(f"{verb} /admin/{address.lstrip('/')}", data, staff_see=see, **outcomes)


def any_staff(request, data=None, outcome=DONE, see=()):
    return staff(request, data, moderator=outcome, superuser=outcome, see=see)


def superuser(request, data=None, outcome=DONE, see=()):
    return staff(request, data, moderator=403, superuser=outcome, see=see)


def model(
    path, key, *, read=(SHOWN, SHOWN), add=(403, 403), edit=(403, 403), delete=(403, 403), see=()
):
    """Django's own views of a model. Each pair is for the moderator, then the superuser."""
    # Without the action, a list is merely shown again.
    in_bulk = [DONE if may == DONE else seen for may, seen in zip(delete, read, strict=True)]
    selected = {"action": "delete_selected", "_selected_action": key, "post": "yes"}
    views = [
        (f"GET {path}/", None, read),
        (f"GET {path}/{key}/", None, (AWAY, AWAY)),
        (f"GET {path}/{key}/change/", None, read),
        (f"GET {path}/{key}/history/", None, read),
        (f"POST {path}/add/", None, add),
        (f"POST {path}/{key}/change/", None, edit),
        (f"POST {path}/{key}/delete/", {"post": "yes"}, delete),
        (f"POST {path}/", selected, in_bulk),
    ]
    return [
        staff(request, data, moderator=outcomes[0], superuser=outcomes[1], see=see)
        for request, data, outcomes in views
    ]


FORM = 403, SHOWN  # it is sent empty, so it comes back
BANK = {"read": FORM, "add": FORM, "edit": FORM, "delete": (403, DONE)}

ADMIN = [
    any_staff("GET /", outcome=SHOWN),
    row("GET /admin/login/", staff=AWAY, outsiders=LOG_IN, others=403),
    row("POST /admin/login/", all=AWAY),
    row("POST /admin/logout/", staff=SHOWN, others=AWAY),
    any_staff("GET password_change/", outcome=AWAY),  # to the site's own form
    any_staff("GET password_change/done/", outcome=SHOWN),
    any_staff("GET jsi18n/", outcome=SHOWN),
    any_staff("GET r/{match_type}/{match}/", outcome=AWAY),
    any_staff("GET autocomplete/?app_label=api&model_name=token&field_name=id", outcome=403),
    any_staff("GET moderation/", outcome=SHOWN),
    any_staff("GET mfa/authenticator/", outcome=404),
    staff("GET quiz/", moderator=404, superuser=SHOWN),
    # Records
    *model("accounts/user", "{mover}", add=FORM, edit=FORM, see=["e-mail", *IN_THE_LOG]),
    *model("accounts/invitation", "{invitation}", add=(AWAY, AWAY), see=["invitation"]),
    *model("matches/match", "{match}"),
    *model("competitions/competition", "{arena}"),
    *model("competitions/entrant", "{entrant}"),
    *model("competitions/pairing", "{pairing}"),
    *model("ladder/ratingchange", "{rating_change}"),
    *model("ladder/lopsidedpair", "{pair}"),
    *model("moderation/action", "{entry}", see=IN_THE_LOG),
    *model("moderation/report", "{report}", see=["report", "chat"]),
    *model("review/outlier", "{culprit}"),
    *model("puzzles/puzzle", "{puzzle}", read=FORM),
    *model("quiz/category", "{category}", **BANK),
    *model("quiz/question", "{question}", **BANK),
    superuser("POST quiz/question/import/", outcome=SHOWN),
    superuser("POST accounts/user/{mover}/password/", outcome=SHOWN),
    # The club's own
    *model("clubhouse/page", "{page}", **BANK),
    *model("clubhouse/article", "{article}", **BANK),
    *model("accounts/announcement", "{announcement}", add=FORM, delete=(403, DONE))[:-1],
    any_staff(  # its list has no actions, so it is merely shown again
        "POST accounts/announcement/",
        {"action": "delete_selected", "_selected_action": "{announcement}", "post": "yes"},
        SHOWN,
    ),
    superuser("POST accounts/announcement/add/", {"subject": "A", "body": "B", "send": "yes"}),
    any_staff("POST markdown/", {"text": "Hello"}, SHOWN),
    superuser("POST setup/logo/", outcome=SHOWN),
    superuser("POST setup/logo/remove/"),
    superuser("POST setup/test-mail/", outcome=SHOWN),
    superuser("POST setup/checklist/"),
    # Measures
    *(any_staff(f"POST accounts/user/{{culprit}}/{slug}/", data) for slug, data in CONDUCT.items()),
    any_staff("POST accounts/user/{suspended}/restore/", WHY),
    any_staff("POST accounts/user/{mover}/annul-wins/", WHY | {"days": 30}),
    superuser("POST accounts/user/{culprit}/reset-link/", WHY),
    superuser("GET accounts/user/{culprit}/reset-link/made/", outcome=AWAY),
    superuser("POST accounts/user/{culprit}/appoint/", WHY),
    superuser("POST accounts/user/{colleague}/dismiss/", WHY),
    superuser("POST accounts/user/{culprit}/erase/", WHY),
    superuser("GET accounts/user/download/", outcome=SHOWN, see=["e-mail"]),
    any_staff("POST accounts/invitation/{invitation}/revoke/", WHY),
    any_staff("POST accounts/invitation/{invitation}/remind/"),
    any_staff("POST accounts/invitation/remind/"),
    any_staff("POST accounts/invitation/import/", outcome=SHOWN),
    any_staff("GET accounts/invitation/print/", outcome=SHOWN, see=["invitation"]),
    any_staff("POST matches/match/{match}/extend/", WHY | {"days": 1}),
    any_staff("POST matches/match/{finished}/annul/", WHY),
    any_staff("POST competitions/competition/{arena}/cancel/", WHY),
    any_staff("POST competitions/entrant/{entrant}/remove/", WHY),
    any_staff("POST competitions/pairing/{pairing}/correct/", WHY | {"place_0": 1, "place_1": 1}),
    any_staff("POST ladder/lopsidedpair/{pair}/annul/", WHY),
    any_staff("POST moderation/report/{report}/close/", WHY),
    any_staff("POST club/banner/", WHY | {"banner": "Hello"}),
    any_staff("POST club/remove-banner/", WHY),
    any_staff("POST club/pause/", WHY),
    any_staff("POST club/resume/", WHY, SHOWN),  # with the news that nothing is paused
    any_staff("POST club/invite/", WHY),
    superuser("POST club/settings/", WHY | {"name": "Ours", "sign_up": "closed"}),
    # A moderator has no power over staff, and does not learn what is said of them.
    superuser("POST accounts/user/{colleague}/suspend/", UNTIL),
    any_staff("POST accounts/user/{superuser}/suspend/", UNTIL, 403),
    superuser("POST matches/match/{staff_match}/annul/", WHY),
    staff("POST moderation/report/{staff_report}/close/", WHY, moderator=404, superuser=DONE),
    staff("GET moderation/report/{staff_report}/change/", moderator=AWAY, superuser=SHOWN),
    staff("GET review/outlier/{colleague}/change/", moderator=AWAY, superuser=SHOWN),
    staff("GET ladder/lopsidedpair/{staff_pair}/change/", moderator=AWAY, superuser=SHOWN),
    staff("POST ladder/lopsidedpair/{staff_pair}/annul/", WHY, moderator=404, superuser=DONE),
    # Nor can anyone feel out what a list hides by filtering on it.
    any_staff("GET accounts/user/?reports_made={staff_report}", outcome=400),
    any_staff("GET accounts/user/?outlier__isnull=False", outcome=400),
    any_staff("GET accounts/user/?password__startswith=m", outcome=400),
    any_staff("GET matches/match/?id={iki}&state__icontains=fires", outcome=400),
    any_staff("GET matches/match/?seat__note__contains=a", outcome=400),
]
