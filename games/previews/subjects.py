"""What the preview of each kind of link says and shows.

It is the same for everyone who has the link, so it is made from nothing that only a player may see.
"""

import hashlib
from html import unescape
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.text import get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.boards import okiya, okiya_thumbnail, thumbnails
from games.boards.thumbnails import Thumbnail
from games.competitions.models import Competition
from games.lobby.models import Challenge
from games.matches.models import Match
from games.matches.rendering import Display
from games.matches.terms import Terms
from games.rules.game import GAMES, default_game
from games.rules.okiya.series import Duel
from games.study.guard import is_guarded
from games.study.puzzles.models import Puzzle
from games.study.puzzles.scenes import Scene
from okiya_site.common.pictures import VERSION


class Preview(NamedTuple):
    club: str
    kind: str  # a few words above the title
    title: str
    details: tuple[str, ...]
    thumbnail: Thumbnail
    picture_path: str
    page_path: str = ""  # none for the site's own preview, which many pages share
    key: str = ""  # of a competition by link

    @property
    def fingerprint(self) -> str:
        """It names the picture, so it changes with the board, the words and their language."""
        shown = self.club, self.kind, self.title, self.details, self.thumbnail.fingerprint
        named = repr((shown, get_language(), settings.STATIC_URL))
        return hashlib.sha256(named.encode()).hexdigest()[:16]

    @property
    def picture_address(self) -> str:
        """It names the language, because a crawler asks for the picture without the page's."""
        query = {"key": self.key} if self.key else {}
        query |= {"language": get_language() or settings.LANGUAGE_CODE, VERSION: self.fingerprint}
        return f"{self.picture_path}?{urlencode(query)}"


def preview_of(subject: object, club: str, key: str = "") -> Preview:
    """The tags and the picture both come from here. `key` is the one in the link, if any.

    Whatever has no preview of its own, or none for this link, gets the site's.
    """
    with timezone.override(None):  # not the zone of whoever happens to ask
        match subject:
            case Challenge():
                return _challenge(subject, club)
            case Match():
                return _match(subject, club)
            case Puzzle() if not is_guarded(subject.start):
                return _puzzle(subject, club)
            case Competition() if not subject.key or constant_time_compare(key, subject.key):
                return _competition(subject, club)
            case "invitation":
                return _joining(club)
    return _site(club)


def private_preview(subject: object, club: str) -> Preview:
    """Every link to a private club says only whose it is, or that it is an invitation to join."""
    if subject == "invitation":
        return _joining(club)
    title = _("%(club)s is for members only") % {"club": club}
    return _site(club)._replace(title=title, details=(_("Log in to open this link."),))


def _site(club: str) -> Preview:
    games = get_text_list([game.name for game in GAMES.values()], _("and"))
    return Preview(
        club,
        kind=_("Board games"),
        title=_("Play %(games)s") % {"games": games},
        details=(_("Live, by correspondence or against a bot."),),
        thumbnail=thumbnails.of_game(default_game()),
        picture_path=reverse("site_preview"),
    )


def _joining(club: str) -> Preview:
    """It does not depend on the invitation's code, and so tells nobody whether one is good."""
    site = _site(club)
    return site._replace(
        kind=_("An invitation"),
        title=_("You are invited to join %(club)s") % {"club": club},
        details=(site.title, *site.details),
        picture_path=reverse("joining_preview"),
    )


def _challenge(challenge: Challenge, club: str) -> Preview:
    words = {"name": challenge.challenger, "game": challenge.terms.rules.name}
    details = _terms(challenge.terms)
    if not challenge.is_waiting:
        title = _("%(name)s’s invitation to play %(game)s") % words
        if challenge.match_id:
            details.append(_("The invitation has been accepted."))
        else:
            details.append(_("The invitation has closed."))
    else:
        title = _("%(name)s invites you to play %(game)s") % words
        if (seats := len(challenge.places)) > 2:
            taken = {"taken": challenge.seats_taken, "seats": seats}
            if (fewest := challenge.terms.rules.seats[0]) < seats:
                sizes = {"fewest": fewest, "most": seats}
                details.append(_("For %(fewest)d to %(most)d players") % sizes)
            details.append(_("Seats taken: %(taken)d of %(seats)d") % taken)
    return Preview(
        club,
        kind=_("An invitation"),
        title=title,
        details=tuple(details),
        thumbnail=thumbnails.of_game(challenge.game),
        picture_path=reverse("challenge_preview", args=[challenge.pk]),
        page_path=challenge.get_absolute_url(),
    )


def _match(match: Match, club: str) -> Preview:
    """It does not name the match's competition, which may be one by link."""
    display, names = Display(match, viewer_id=None), [str(seat) for seat in match.seats]
    if len(names) == 2:
        title = _("%(first)s against %(second)s") % {"first": names[0], "second": names[1]}
    else:
        title = str(get_text_list(names, _("and")))
    standing = display.headline
    if display.keeps_score and len(names) == 2:  # more numbers than that mean nothing unlabelled
        scores = " – ".join(map(str, match.terms.rules.scores(display.state)))
        standing = f"{standing} · {scores}"
    return Preview(
        club,
        kind=_("A match of %(game)s") % {"game": match.terms.rules.name},
        title=title,
        details=(standing, *_terms(match.terms)),
        thumbnail=thumbnails.of_match(match),
        picture_path=reverse("match_preview", args=[match.pk]),
        page_path=match.get_absolute_url(),
    )


def _puzzle(puzzle: Puzzle, club: str) -> Preview:
    """As it is first set, however far whoever shares it has got."""
    scene = Scene(puzzle, "asking", ply=0)
    return Preview(
        club,
        kind=str(puzzle),
        title=scene.headline,
        details=(_("You play %(side)s.") % {"side": okiya.sides()[scene.seat]}, scene.prompt),
        thumbnail=okiya_thumbnail.of_duel(Duel(0, puzzle.start)),
        picture_path=reverse("puzzle_preview", args=[puzzle.pk]),
        page_path=puzzle.get_absolute_url(),
    )


def _competition(competition: Competition, club: str) -> Preview:
    words = {
        "name": competition.organiser,
        "kind": competition.get_kind_display(),
        "game": competition.terms.rules.name,
    }
    details = [_when(competition), _terms(competition.terms)[0]]
    if not competition.is_over:
        details.insert(0, _("%(name)s invites you to take part.") % words)
    return Preview(
        club,
        kind=_("%(game)s · %(kind)s") % words,
        title=str(competition),
        details=tuple(details),
        thumbnail=thumbnails.of_game(competition.game),
        picture_path=reverse("competition_preview", args=[competition.pk]),
        page_path=competition.invitation_path,
        key=competition.key,
    )


def _when(competition: Competition) -> str:
    if not competition.is_over:
        when = render_to_string("competitions/_when.html", {"competition": competition})
        return " ".join(unescape(when).split())
    won = competition.entrants.winners().filter(division=1).select_related("player")
    if names := [str(entrant.player) for entrant in won.order_by("pk")]:
        return _("Won by %(names)s") % {"names": get_text_list(names, _("and"))}
    return competition.get_status_display()


def _terms(terms: Terms) -> list[str]:
    options = [_(choice.label) for choice in terms.choices]
    stakes = _("Rated") if terms.rated else _("Casual")
    lines = f"{terms.time_control} · {stakes}", " · ".join(options)
    return [line for line in lines if line]
