"""The few sentences with which a review says why a match was lost, or won."""

from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.iki.review import SeatReview, Sources


class Source(NamedTuple):
    icon: str
    label: str
    in_a_sentence: str
    rule: str


def source(key: str) -> Source:
    """By its field of `Sources`."""
    return {
        "salaries": Source(
            "iki-closing",
            _("Salaries"),
            _("by keeping cards that pay points each season"),
            _("Many cards pay points each payday, and more at higher levels."),
        ),
        "neighbours": Source(
            "iki-kobun",
            _("Neighbours"),
            _("by placing cards of the same type in a row"),
            _("Cards of the same type in a row, or in the corner houses, score each payday."),
        ),
        "deals": Source(
            "iki-iki",
            _("Using cards"),
            _("by using cards that give points"),
            _("Some cards give points to the player who uses them."),
        ),
        "types": Source(
            "type-special",
            _("Types of card"),
            _("by hiring many different types of card"),
            _("Having 1, 2, 3, 4 or 5 types scores 1, 4, 9, 16 or 25."),
        ),
        "fish": Source(
            "iki-fish",
            _("Fish"),
            _("by buying fish"),
            _("Having 1, 2, 3 or 4 fish scores 3, 6, 10 or 15, and expensive fish add a bonus."),
        ),
        "tobacco": Source(
            "iki-pouch",
            _("Tobacco"),
            _("by buying tobacco pouches"),
            _("Tobacco pouches score points, which a pipe doubles."),
        ),
        "buildings": Source(
            "iki-building",
            _("Buildings"),
            _("by putting up buildings"),
            _("They are built with lumber and koban, and score at the end."),
        ),
        "leftovers": Source(
            "iki-koban",
            _("Goods left over"),
            _("by having goods left at the end"),
            _("Each koban scores 3, each lumber scores 1, and every 4 mon score 1."),
        ),
    }[key]


class Verdict(NamedTuple):
    name: str | None  # None for the reader's own seat
    rival: str
    own: SeatReview
    theirs: SeatReview

    @property
    def gap(self) -> int:
        return sum(self.own.sources) - sum(self.theirs.sources)

    @property
    def headline(self) -> str:
        points = ngettext("%d point", "%d points", abs(self.gap)) % abs(self.gap)
        if self.gap < 0:
            yours = _("You finished %(points)s behind %(rival)s.")
            theirs = _("%(name)s finished %(points)s behind %(rival)s.")
        elif self.gap:
            yours = _("You finished %(points)s ahead of %(rival)s.")
            theirs = _("%(name)s finished %(points)s ahead of %(rival)s.")
        else:
            yours = _("You finished with the same score as %(rival)s.")
            theirs = _("%(name)s finished with the same score as %(rival)s.")
        words = {"name": self.name, "rival": self.rival, "points": points}
        return (theirs if self.name else yours) % words

    @property
    def cause(self) -> str:
        """The source in which the leader gained most, and a second if it is half as large."""
        leader, other = (self.own, self.theirs) if self.gap > 0 else (self.theirs, self.own)
        by_source = zip(Sources._fields, leader.sources, other.sources, strict=True)
        leads = sorted(by_source, key=lambda each: each[2] - each[1])
        widest = leads[0][1] - leads[0][2]
        if not widest:
            return ""
        named = [
            ngettext(
                "%(source)s (%(more)d point to %(fewer)d)",
                "%(source)s (%(more)d points to %(fewer)d)",
                more,
            )
            % {"source": source(key).in_a_sentence, "more": more, "fewer": fewer}
            for key, more, fewer in leads[:2]
            if 2 * (more - fewer) >= widest
        ]
        words = {"sources": get_text_list([*named], _("and")), "name": self.rival}
        if self.gap <= 0:
            return _("%(name)s gained most %(sources)s.") % words
        if self.name:
            return _("%(name)s gained most %(sources)s.") % {**words, "name": self.name}
        return _("You gained most %(sources)s.") % words

    @property
    def damage(self) -> str:
        """Said only of a seat that fell behind, and only if it cost something."""
        losses = [loss for loss in self.own.losses if loss.iki]
        if self.gap > 0 or not losses:
            return ""
        yours, theirs = {
            (False,): (
                _("Running out of rice cost you about %(points)s."),
                _("Running out of rice cost %(name)s about %(points)s."),
            ),
            (True,): (
                _("Fire cost you about %(points)s."),
                _("Fire cost %(name)s about %(points)s."),
            ),
            (False, True): (
                _("Hunger and fire cost you about %(points)s."),
                _("Hunger and fire cost %(name)s about %(points)s."),
            ),
        }[tuple(sorted({loss.by_fire for loss in losses}))]
        cost = sum(loss.iki for loss in losses)
        words = {"points": ngettext("%d point", "%d points", cost) % cost, "name": self.name}
        return (theirs if self.name else yours) % words
