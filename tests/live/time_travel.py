"""A real server on which hours pass at once."""

import time_machine
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.matches.models import Heartbeat
from tests.live.troubles import Troubled


class Travelling(Troubled):
    """While it is entered, this process keeps the server's time. A browser keeps its own."""

    def __enter__(self):
        super().__enter__()
        self._travel = time_machine.travel(timezone.now())
        self._traveller = self._travel.start()
        return self

    def __exit__(self, *exception):
        self._travel.stop()
        super().__exit__(*exception)

    def passes(self, duration):
        """With the site up all along, so no clock is given the time back."""
        with transaction.atomic():  # whose lock keeps the server from beating in between
            Heartbeat.objects.update(at=F("at") + duration)
            self.step_clock(duration)
            self._traveller.shift(duration)

    def passes_until(self, moment):
        self.passes(moment - timezone.now())
