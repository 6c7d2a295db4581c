"""What the page of an IKI review shows: one seat, measured against the winner."""

from functools import cached_property
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.boards.iki.attendance import Attendance
from games.boards.iki.deck_words import name_of
from games.boards.iki.year import in_month, month_name
from games.matches import replay
from games.matches.models import Match, Seat
from games.matches.rendering import Display
from games.rules.iki.game import Iki
from games.rules.iki.review import Loss, SeatReview, Sources
from games.rules.iki.state import Asked, State
from games.study.review.iki import services
from games.study.review.iki.turns import ShownTurn
from games.study.review.iki.verdict import Source, Verdict, source
from games.study.review.models import Review


class Bar(NamedTuple):
    seat: Seat
    points: int
    percent: int  # of the longest


class Row(NamedTuple):
    source: Source
    bars: list[Bar]  # the seat's, then its rival's
    gap: int


class Damage(NamedTuple):
    icon: str
    words: str


class Page:
    def __init__(self, match: Match, viewer_id: int | None, seat: Seat | None) -> None:
        self.match, self.display = match, Display(match, viewer_id)
        self.seat = seat or self.display.seat or (match.people or match.seats)[0]
        self.is_own = self.seat is self.display.seat
        self.stored = Review.objects.filter(match=match).first()
        self.reviews = services.seats_of(match, self.stored)
        self.end: State = self.display.present

    @property
    def own(self) -> SeatReview:
        return self.reviews[self.seat.number]

    @cached_property
    def standing(self) -> list[Seat]:
        """From first to last. Where the match gave no places, by the points as they stood."""
        ranks, _scores = Iki().result_if_ended_now(self.end)
        return sorted(self.match.seats, key=lambda seat: self._rank(seat) or ranks[seat.number])

    def _rank(self, seat: Seat) -> int | None:
        return None if self.match.annulled_at else seat.rank

    @cached_property
    def rival(self) -> Seat:
        """The winner or, for the winner, the runner-up."""
        return next(seat for seat in self.standing if seat is not self.seat)

    @property
    def verdict(self) -> Verdict:
        theirs = self.reviews[self.rival.number]
        name = None if self.is_own else str(self.seat)
        return Verdict(name, str(self.rival), self.own, theirs)

    @property
    def lead(self) -> list[str]:
        """A headline, and the sentences that explain it."""
        verdict = self.verdict
        lead = [verdict.headline, verdict.cause, verdict.damage]
        if self.seat.dropped_out and self.is_own:
            return [_("You did not play, and a bot took your seat."), *lead]
        if self.seat.dropped_out:
            return [_("%s did not play, and a bot took their seat.") % self.seat, *lead]
        if not (self.seat.left_by and self._rank(self.seat)):
            return lead
        if self.is_own:
            return [_("You lost by leaving the match."), *lead]
        return [_("%s lost by leaving the match.") % self.seat, *lead]

    @property
    def remarks(self) -> list[str]:
        """Whatever kept the points from deciding the match in the usual way."""
        remarks = []
        if self.match.annulled_at:
            remarks.append(_("This match was annulled, so it has no winner."))
        elif self.rival.rank and self.rival.left_by:
            words = _("%s left the match, and so ranks below all who stayed, whatever the score.")
            remarks.append(words % self.rival)
        if self.end.asked is not Asked.OVER:
            words = _("The match stopped early, %s, so points are counted as they stood then.")
            remarks.append(words % in_month(self.end.month))
        elif not (remarks or self.seat.left_by or self.verdict.gap):
            remarks.append(_("A tie goes to the player who is ahead in firefighting."))
        return remarks

    @property
    def rows(self) -> list[Row]:
        seats = self.seat, self.rival
        points = [self.reviews[seat.number].sources for seat in seats]
        longest = max(*points[0], *points[1], 1)

        def bar(seat: Seat, points: int) -> Bar:
            return Bar(seat, points, round(100 * max(points, 0) / longest))

        by_source = zip(Sources._fields, *points, strict=True)
        return [
            Row(source(key), [bar(self.seat, own), bar(self.rival, theirs)], own - theirs)
            for key, own, theirs in by_source
        ]

    @property
    def totals(self) -> list[tuple[Seat, int]]:
        return [(seat, sum(self.reviews[seat.number].sources)) for seat in (self.seat, self.rival)]

    @property
    def damages(self) -> list[tuple[Seat, list[Damage]]]:
        return [
            (seat, [self._damage(loss) for loss in self.reviews[seat.number].losses])
            for seat in (self.seat, self.rival)
        ]

    def _damage(self, loss: Loss) -> Damage:
        names = (name_of(self.end.deck.faces[key]) for key in loss.cards)
        cards = [pgettext("a card or building", "the %s") % name for name in names]
        words = {"cards": get_text_list([*cards], _("and")), "month": month_name(loss.month)}
        if loss.by_fire:
            icon, what = "iki-fire", _("The fire after %(month)s burnt %(cards)s.")
        else:
            icon, what = "iki-rice", _("After %(month)s there was no rice for %(cards)s.")
        cost = ngettext("That cost about %d point.", "That cost about %d points.", loss.iki)
        told = cost % loss.iki if loss.iki else _("That made almost no difference.")
        return Damage(icon, f"{what % words} {told}")

    @cached_property
    def turns(self) -> list[ShownTurn]:
        rules, shown = self.match.terms.rules, []
        for each in sorted(self.own.differences, key=lambda each: each.step):
            seen = rules.seen_by(replay.state_after(self.match, each.step), self.seat.number)
            shown.append(ShownTurn(self.match, seen, each, self.is_own))
        return shown

    @property
    def on_stand_in(self) -> str:
        attendance = Attendance.of(self.display)
        undated = [departure.seat for departure in attendance.undated_departures]
        if self.seat.number in (*undated, *attendance.undated_misses):
            return _(
                "A bot played some turns in this seat. This match did not record which, so a turn "
                "that is shown here may be one of them."
            )
        if self.seat.stand_in_spans:
            return _("The turns that a bot played in this seat are left out.")
        return ""
