"""The data download: everything that is stored about a player, as one JSON file."""

from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.models import Club, User
from okiya_site.common import personal_data

_encode = DjangoJSONEncoder(indent=1, ensure_ascii=False).encode


def everything(player: User) -> Iterator[str]:
    """Yield the file in pieces, the largest of which is one match.

    If the account is deleted meanwhile, some of its data is erased before it is read. The file is
    then left unfinished, so that it cannot pass for a whole one.
    """
    heading = {"site": Club.get().name, "exported_at": timezone.now()}
    pieces = _json(heading | personal_data.export(player), newline="\n")
    held_back = next(pieces)
    for piece in pieces:
        yield held_back
        held_back = piece
    User.objects.get(pk=player.pk, deleted_at=None)
    yield held_back


def _json(value: Any, newline: str) -> Iterator[str]:
    """Yield what `json.dumps` would write if each iterator in the value were a list."""
    if not _has_iterator(value):
        yield _encode(value).replace("\n", newline)
        return
    if isinstance(value, dict):
        opening, closing = "{", "}"
        members = ((f"{_encode(key)}: ", member) for key, member in value.items())
    else:
        opening, closing = "[", "]"
        members = (("", member) for member in value)
    yield opening
    comma = ""
    for label, member in members:
        yield f"{comma}{newline} {label}"
        yield from _json(member, f"{newline} ")
        comma = ","
    yield newline + closing if comma else closing


def _has_iterator(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_has_iterator, value.values()))
    return isinstance(value, Iterator)
