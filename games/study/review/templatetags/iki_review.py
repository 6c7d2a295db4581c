"""What the replay of an IKI match shows of its review."""

from django import template

from games.matches.models import Match
from games.matches.rendering import Display
from games.study.review.iki import services
from games.study.review.iki.turns import ShownTurn
from games.study.review.models import Review

register = template.Library()


@register.filter
def can_be_reviewed(match: Match) -> bool:
    return not services.why_no_review(match)


@register.simple_tag
def reviewed_turn(display: Display) -> ShownTurn | None:
    """The turn that begins at the step on display, if the review picked it out."""
    if display.at_present:
        return None
    match = display.match
    reviews = services.seats_of(match, Review.objects.filter(match=match).first())
    for seat, review in enumerate(reviews):
        for difference in review.differences:
            if difference.step == display.step:
                return ShownTurn(
                    match, display.state, difference, match.seats[seat] is display.seat
                )
    return None
