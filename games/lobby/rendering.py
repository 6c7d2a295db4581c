"""The lobby's lists as markup.

A row is rendered once for each language and then remembered, for pages and sockets alike. A
viewer's list is a choice among those rows, so no template is rendered for one viewer's sake.
"""

from collections.abc import Callable, Collection, Hashable
from itertools import groupby
from typing import NamedTuple

from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.lobby.listings import Lobby, OpenChallenge, Viewer
from games.lobby.presets import PRESETS
from games.matches.templatetags.fragments import rendered

STAKES = "<!-- stakes -->"  # where a challenge's row takes the viewer's own line

Rows = list[str]  # each is one element


def _presets(lobby: Lobby, viewer: Viewer, language: str) -> Rows:
    refusals = []
    if ban := lobby.playban(viewer):
        refusals.append(_row("refusal", language, text=str(ban), is_error=True))
    if (member := lobby.member(viewer)) and member.is_program:
        text = _("Programs cannot use quick pairing. They can send a challenge instead.")
        refusals.append(_row("refusal", language, text=text, is_error=False))
    rows, waiting, own = [], lobby.waiting(viewer), lobby.sought_by(viewer)
    for _game, presets in groupby(PRESETS.values(), key=lambda preset: preset.terms.game):
        queues = tuple((preset, waiting[preset.slug], preset.slug in own) for preset in presets)
        rows.append(_row("presets", language, queues=queues, disabled=bool(refusals)))
    if member and not refusals and not waiting:
        rows.append(_row("alerts", language, wanted=lobby.gets_alerts(viewer)))
    return refusals + rows


def _challenges(lobby: Lobby, viewer: Viewer, language: str) -> Rows:
    rows = [_challenge(lobby, viewer, language, each) for each in lobby.challenges(viewer)]
    return rows or [_row("challenge", language)]


def _challenge(lobby: Lobby, viewer: Viewer, language: str, challenge: OpenChallenge) -> str:
    if challenge.challenger.pk == viewer:
        button = "cancel"
    elif any(person.pk == viewer for person in challenge.joined):
        button = "leave"
    elif lobby.member(viewer):
        button = "accept"
    else:
        button = "join"
    row = _row("challenge", language, challenge=challenge, button=button)
    stakes = lobby.stakes(viewer, challenge)
    line = rendered("parts/stakes.html", language, ("stakes", stakes)) if stakes else ""
    return row.replace(STAKES, line)


def _matches(lobby: Lobby, viewer: Viewer, language: str) -> Rows:
    rows = [_row("match", language, match=each) for each in lobby.matches]
    return rows or [_row("match", language)]


def _online(lobby: Lobby, viewer: Viewer, language: str) -> Rows:
    rows = [
        _row("player", language, player=person, followed=followed)
        for person, followed in lobby.online(viewer)
    ]
    return rows or [_row("player", language)]


def _online_count(lobby: Lobby, viewer: Viewer, language: str) -> Rows:
    return [f"<span>{lobby.online_count(viewer):d}</span>"]


def _row(name: str, language: str, **values: Hashable) -> str:
    """Given no values, a list's template renders the row that says that the list is empty."""
    return rendered(f"lobby/rows/{name}.html", language, *values.items())


# By the name that a page gives in `data-list`.
LISTS: dict[str, Callable[[Lobby, Viewer, str], Rows]] = {
    "presets": _presets,
    "challenges": _challenges,
    "matches": _matches,
    "online": _online,
    "online_count": _online_count,
}


class Lists:
    """For a page's template, in which `{{ lobby.challenges }}` reads and writes out that list."""

    def __init__(self, viewer: Viewer) -> None:
        self._lobby, self._viewer = Lobby([viewer]), viewer

    def __getitem__(self, name: str) -> SafeString:
        rows = LISTS[name](self._lobby, self._viewer, translation.get_language() or "")
        return mark_safe("".join(rows))


class Wanted(NamedTuple):
    name: str
    viewer: Viewer
    language: str


def rows_for_pages(wanted: Collection[Wanted]) -> dict[Wanted, Rows]:
    """Read the lobby once, and make all of these lists from that one reading."""
    lobby, lists = Lobby(each.viewer for each in wanted), {}
    for language in {each.language for each in wanted}:
        with translation.override(language):
            for each in wanted:
                if each.language == language:
                    lists[each] = LISTS[each.name](lobby, each.viewer, language)
    return lists
