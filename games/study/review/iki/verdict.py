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
            _("keeping cards that pay points each season"),
            _("Many cards pay points when a season ends, and more as they grow."),
        ),
        "neighbours": Source(
            "iki-kobun",
            _("Neighbours"),
            _("placing cards in a row with their own type"),
            _("Cards of one type in a row, or at the corners, score each season."),
        ),
        "deals": Source(
            "iki-iki",
            _("Using cards"),
            _("using cards that give points"),
            _("Some cards give points to whoever stops and uses them."),
        ),
        "types": Source(
            "type-special",
            _("Types of card"),
            _("hiring many different types of card"),
            _("One to five types score 1, 4, 9, 16 or 25."),
        ),
        "fish": Source(
            "iki-fish",
            _("Fish"),
            _("buying fish"),
            _("Fish of one to four seasons score 3, 6, 10 or 15, plus a bonus if expensive."),
        ),
        "tobacco": Source(
            "iki-pouch",
            _("Tobacco"),
            _("buying tobacco pouches"),
            _("Pouches score, and a pipe doubles them."),
        ),
        "buildings": Source(
            "iki-building",
            _("Buildings"),
            _("putting up buildings"),
            _("They are built with lumber and koban, and score at the end."),
        ),
        "leftovers": Source(
            "iki-koban",
            _("Goods left over"),
            _("having goods left at the end"),
            _("A koban scores 3, lumber 1, and every 4 mon 1."),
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
            yours = _("You finished level with %(rival)s.")
            theirs = _("%(name)s finished level with %(rival)s.")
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
            _("%(source)s (%(more)d points to %(fewer)d)")
            % {"source": source(key).in_a_sentence, "more": more, "fewer": fewer}
            for key, more, fewer in leads[:2]
            if 2 * (more - fewer) >= widest
        ]
        words = {"sources": get_text_list([*named], _("and by")), "name": self.rival}
        if self.gap <= 0:
            return _("%(name)s gained most by %(sources)s.") % words
        if self.name:
            return _("%(name)s gained most by %(sources)s.") % {**words, "name": self.name}
        return _("You gained most by %(sources)s.") % words

    @property
    def damage(self) -> str:
        """Said only of a seat that fell behind, and only if it cost something."""
        losses = [loss for loss in self.own.losses if loss.iki]
        if self.gap > 0 or not losses:
            return ""
        causes = {
            (False,): _("Running out of rice"),
            (True,): _("Fire"),
            (False, True): _("Hunger and fire"),
        }
        cost = sum(loss.iki for loss in losses)
        words = {
            "cause": causes[tuple(sorted({loss.by_fire for loss in losses}))],
            "points": ngettext("%d point", "%d points", cost) % cost,
            "name": self.name,
        }
        if self.name:
            return _("%(cause)s cost %(name)s about %(points)s.") % words
        return _("%(cause)s cost you about %(points)s.") % words
