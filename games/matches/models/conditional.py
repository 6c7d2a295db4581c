from django.db import models

from games.matches.models.match import Seat


class ConditionalMoves(models.Model):
    """One player's saved lines in one match, for their eyes only. They change under its lock.

    They are not columns of the seat, so that a live move never reads them, and saving one makes no
    new revision by which the opponent could tell.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    state = models.JSONField()  # of the match, where the lines start
    lines = models.JSONField(default=list)
    # The steps at which a reply was played for them, since they last made a move themselves.
    played = models.JSONField(default=list)
    missed = models.BooleanField(default=False)  # they had lines, and none fitted the last move

    class Meta:
        verbose_name_plural = "conditional moves"

    def __str__(self) -> str:
        return f"Conditional moves of seat {self.seat_id}"
