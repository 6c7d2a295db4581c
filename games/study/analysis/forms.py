from random import SystemRandom
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.okiya.position import FullBoard, Position, shuffled_deal
from games.study.analysis import reading
from games.study.analysis.line import BLUE, HIDDEN, Line
from okiya_site.common.refusals import Invalid

LONGEST_TEXT = 500  # characters; a whole game takes 64
TOO_LONG = {"max_length": _("That is too long for a position: %(limit_value)d characters at most.")}


class LineForm(forms.Form):
    """The board's address, whose position may be anything that a player pasted."""

    position = forms.CharField(required=False, max_length=LONGEST_TEXT, error_messages=TOO_LONG)
    full_board = forms.CharField(required=False)
    then = forms.CharField(required=False, max_length=LONGEST_TEXT, error_messages=TOO_LONG)
    values = forms.CharField(required=False)
    opener = forms.CharField(required=False)

    line: Line

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            if "position" in (pasted := reading.query_in(given["position"])):
                given = given | {"full_board": "", "then": "", "opener": ""} | pasted
            try:
                self.line = self._read(given)
            except Invalid as mistake:
                self.add_error("position", str(mistake))
        return self.cleaned_data

    @property
    def settings(self) -> dict[str, str]:
        """The choices to keep while a mistake is put right."""
        choices = {"full_board": FullBoard.BLOCKED.value, "values": HIDDEN, "opener": BLUE}
        return {name: value for name, value in choices.items() if self.data.get(name) == value}

    def _read(self, given: dict[str, str]) -> Line:
        try:
            full_board = FullBoard(given["full_board"].strip().lower() or FullBoard.DRAW)
        except ValueError:
            raise Invalid(_("In this link, “full_board” must be “draw” or “blocked”.")) from None
        if given["position"]:
            position = reading.read_position(given["position"], full_board)
        else:
            position = Position(shuffled_deal(SystemRandom()), full_board=full_board)
        whole = reading.read_moves(position, given["then"])
        opener = int(given["opener"] == BLUE)
        line = Line(whole, hides_values=given["values"] == HIDDEN, opener=opener)
        return line.at(len(position.moves))
