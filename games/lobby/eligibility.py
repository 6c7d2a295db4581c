"""Who may play whom. A `check_` function raises a `Refusal`, and the others answer yes or no."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts import social
from accounts.models import User
from games.ladder.services import mixes_programs_and_people, rating_of
from games.lobby import playban
from games.lobby.models import Search
from games.matches.models import Match
from games.matches.terms import Terms
from okiya_site.common.refusals import Invalid, NotYours

MAX_RUNNING, MAX_RUNNING_AS_GUEST = 300, 10


def check_players(terms: Terms, players: Sequence[User | None]) -> None:
    """Refuse unless these players may play each other on these terms. None is a free place."""
    game, named = terms.rules, [player for player in players if player]
    ids = [player.pk for player in named if not player.is_bot]  # a bot can take several seats
    if len(players) not in game.seats:
        raise Invalid(_("%s cannot be played by that many.") % game.name)
    if len(set(ids)) < len(ids):
        raise Invalid(_("You cannot play against yourself."))
    if suspended := User.objects.filter(pk__in=ids, is_active=False).first():
        raise Invalid(_("%s cannot play at the moment.") % suspended)
    if len(ids) > 1 and social.blocked_pairs(ids):
        raise NotYours(_("These players cannot be matched: one has blocked another."))
    for player in named:
        if player.is_bot and not game.bot_named(player.username):
            raise Invalid(_("%(bot)s does not play %(game)s.") % {"bot": player, "game": game.name})
        if player.is_guest and terms.rated:
            raise NotYours(_("Guests play casual matches only. Sign up to get a rating."))
        if not has_room(player):
            words = {"name": player, "limit": _most_running(player)}
            raise Invalid(_("%(name)s has %(limit)d matches running, which is the limit.") % words)


def has_room(player: User) -> bool:
    return player.is_bot or Match.objects.being_played_by(player.pk).count() < _most_running(player)


def check_member(player: User) -> None:
    if player.is_guest:
        raise NotYours(_("Sign up to do that. You will keep the matches that you have played."))


def check_may_meet_strangers(player: User) -> None:
    check_member(player)
    if ban := playban.current(player.pk):
        raise NotYours(str(ban))


def check_may_queue(player: User) -> None:
    check_may_meet_strangers(player)
    if player.is_program:
        raise NotYours(_("Programs cannot use quick pairing. They can send a challenge instead."))


def can_be_paired(player: User) -> bool:
    return not player.is_program and has_room(player) and not playban.current(player.pk)


def can_be_rated(player: User, terms: Terms, opponents: Sequence[User | None]) -> bool:
    if mixes_programs_and_people([player, *opponents]):
        return False
    if not all(each and each.is_bot for each in opponents):
        return True
    if terms.is_live and Search.objects.waiting().filter(player=player, live=True).exists():
        return False  # they may be called away from the bot at any moment
    return not player.is_guest and rating_of(player, terms.ladder).provisional


def _most_running(player: User) -> int:
    return MAX_RUNNING_AS_GUEST if player.is_guest else MAX_RUNNING
