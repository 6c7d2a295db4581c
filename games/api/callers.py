"""Who is calling, and whether they may call so often. A call also shows that they are here."""

import time
from collections.abc import Awaitable
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import AuthenticationError, Throttled
from ninja.security import HttpBearer

from accounts import social
from games.api import tokens
from games.api.models import Token
from games.matches import arrivals, clocks, deadlines
from games.matches.models import Match
from okiya_site.common.rate_limits import Limit
from okiya_site.common.threads import in_thread

WINDOW = 5  # seconds, whose calls may all come in one burst
NOTED_EVERY = timedelta(seconds=30)  # well within social.ONLINE_FOR


class Call(HttpRequest):
    """A request with a valid token."""

    auth: Token


class Bearer(HttpBearer):
    """One class for both kinds of call, or the documentation would ask for the token twice."""

    def __init__(self, *, is_async: bool = False) -> None:
        super().__init__()
        self.is_async = is_async

    def authenticate(self, request: HttpRequest, token: str) -> Token | Awaitable[Token]:
        # A call that lasts must not keep the request's own database connection.
        return in_thread(_admit, token) if self.is_async else _admit(token)


def still_here(token: Token) -> None:
    """For a call that lasts: it ends with its token, and until then counts as being present."""
    if not (current := Token.objects.filter(pk=token.pk, player__is_active=True).first()):
        raise AuthenticationError
    _mark_present(current)


def sees(token: Token, match_id: int | None = None) -> None:
    """The caller is being told of this match, or of all theirs, so it need not wait for them."""
    deadlines.see(token.player_id, match_id, lasts=arrivals.FETCHED)


def _admit(secret: str) -> Token:
    if not (token := tokens.find(secret.strip())):
        raise AuthenticationError
    _count(token)
    _mark_present(token)
    return token


def _count(token: Token) -> None:
    window, elapsed = divmod(int(time.time()), WINDOW)
    limit = Limit("api", times=settings.API_RATE * WINDOW, seconds=WINDOW + 2)
    if not limit.allows(f"{token.pk}:{window}"):
        raise Throttled(wait=WINDOW - elapsed)


def _mark_present(token: Token) -> None:
    now = timezone.now()
    if not token.used_at or now - token.used_at > NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=now)
        social.mark_present(token.player_id)
    # A program has no page to ping for it.
    fading = Q(missed_at__lt=now + clocks.SILENCE / 2) | Q(claim_at__isnull=False)
    awaiting = Match.objects.filter(fading, waiting_for=token.player_id)
    for match_id in awaiting.values_list("pk", flat=True):
        deadlines.attend(match_id, token.player_id)
