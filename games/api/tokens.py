"""Making and recognising tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.api.models import Token
from okiya_site.common.refusals import Invalid, NotYours

MAX_TOKENS = 20
PREFIX = "okiya_"  # so that a leaked one can be searched for


@transaction.atomic
def create(*, player: User, label: str) -> str:
    """Returns the secret, which cannot be found out again."""
    if not User.objects.members().filter(pk=player.pk).select_for_update(no_key=True):
        raise NotYours(_("A guest or a suspended player cannot have a token."))
    if player.tokens.count() >= MAX_TOKENS:
        raise Invalid(_("An account can have up to %d tokens. Revoke one first.") % MAX_TOKENS)
    secret = PREFIX + secrets.token_hex(20)
    player.tokens.create(label=label, digest=_digest(secret))
    return secret


@transaction.atomic
def create_once(*, player: User, label: str) -> str:
    """Two posts without a `form_id` still leave one token: the one that is shown last."""
    User.objects.locked(player.pk)
    just_now = timezone.now() - timedelta(seconds=10)
    player.tokens.filter(label=label, used_at=None, created_at__gt=just_now).delete()
    return create(player=player, label=label)


def revoke(*, player: User, token_id: int) -> bool:
    deleted, _kinds = player.tokens.filter(pk=token_id).delete()
    return bool(deleted)


def find(secret: str) -> Token | None:
    usable = Token.objects.filter(player__is_active=True).select_related("player")
    return usable.filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    # A fast hash is enough: unlike a password, 160 random bits cannot be guessed.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
