"""Other apps hear of each result once, in the transaction that stores it."""

from datetime import timedelta

import pytest

from games.matches import services, signals
from games.matches.tasks import sweep_matches
from tests import factories
from tests.factories import OPENER_LINE, fresh


@pytest.fixture
def heard():
    """What each signal found in the database when it was sent."""
    found = []

    def note(signal, match, **kwargs):
        stored = fresh(match)
        found.append((signal, stored.ending, [seat.rank for seat in stored.seats]))

    for signal in signals.match_finished, signals.match_annulled:
        signal.connect(note)
    yield found
    for signal in signals.match_finished, signals.match_annulled:
        signal.disconnect(note)


def test_every_kind_of_ending_is_told_once(maple, iris, time, heard):
    factories.match(maple, iris, OPENER_LINE)
    services.resign(match_id=factories.match(maple, iris, "c4 b3").pk, player_id=maple.pk)
    services.abort(match_id=factories.match(maple, iris).pk, player_id=maple.pk)
    drawn = factories.match(maple, iris, "c4 b3")
    for player in maple, iris:
        services.offer_draw(match_id=drawn.pk, player_id=player.pk)
    factories.match(maple, iris, "c4 b3 c3")
    time.passes(timedelta(hours=1))
    sweep_matches()
    sweep_matches()
    assert heard == [
        (signals.match_finished, "played_out", [1, 2]),
        (signals.match_finished, "resignation", [2, 1]),
        (signals.match_finished, "abort", [None, None]),
        (signals.match_finished, "agreement", [1, 1]),
        (signals.match_finished, "time", [1, 2]),
    ]


def test_an_annulment_is_not_told_as_a_second_ending(maple, iris, heard):
    services.annul(match_id=factories.match(maple, iris, OPENER_LINE).pk)
    assert [signal for signal, *_ in heard] == [signals.match_finished, signals.match_annulled]


def test_a_receiver_that_fails_undoes_the_ending(maple, iris):
    def fail(**kwargs):
        raise RuntimeError

    match = factories.match(maple, iris, "c4 b3")
    signals.match_finished.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            services.resign(match_id=match.pk, player_id=maple.pk)
    finally:
        signals.match_finished.disconnect(fail)
    assert (fresh(match).is_playing, match.rating_changes.count()) == (True, 0)
