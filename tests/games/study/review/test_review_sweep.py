from datetime import timedelta
from importlib import import_module

from celery.canvas import Signature
from django.db import connection

from accounts import guests
from games.lobby import guests as lobby_guests
from games.matches import services as matches
from games.matches.models import Match
from games.matches.signals import match_finished
from games.matches.terms import Terms
from games.study.review import personal, services, tasks
from games.study.review.models import TRIES, Performance, Review
from games.study.review.tasks import sweep_reviews
from tests import factories
from tests.factories import ANSWERER_SQUARE, OPENER_LINE, SLOW


def record(player):
    return list(player.performances.values_list("games", "sound", "choices"))


def is_waiting(match):
    return Review.objects.get(match=match).is_waiting


def test_finishing_queues_the_review_and_a_backlog_queues_another_sweep(
    maple, iris, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(Signature, "delay", lambda task: sent.append((task.task, task.args)))
    monkeypatch.setattr(tasks, "BATCH", 1)
    with django_capture_on_commit_callbacks(execute=True):
        match = factories.match(maple, iris, OPENER_LINE)
        sweep_reviews()
        sweep_reviews()
    assert sent == [(tasks.review_match.name, (match.pk,)), (sweep_reviews.name, ())]


def test_a_finished_match_is_reviewed_once(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    sweep_reviews()
    services.review_match(match.pk)
    assert not is_waiting(match)
    assert (record(maple), record(iris)) == ([(1, 3, 4)], [(1, 0, 1)])


def test_a_worker_that_outlasts_its_claim_counts_nothing_twice(maple, iris, time, monkeypatch):
    factories.match(maple, iris, OPENER_LINE)
    review = services.review

    def slowly(position, par):
        monkeypatch.setattr(services, "review", review)
        time.passes(services.PATIENCE)
        sweep_reviews()
        return review(position, par)

    monkeypatch.setattr(services, "review", slowly)
    services.review_match(Match.objects.get().pk)
    assert (Review.objects.get().tries, record(maple)) == (2, [(1, 3, 4)])


def test_a_series_waits_for_its_end_and_follows_each_seat(maple, iris):
    match = factories.match(maple, iris, f"{OPENER_LINE} {OPENER_LINE}", format="sets")
    sweep_reviews()
    services.review_match(match.pk)
    assert not Review.objects.exists()
    matches.resign(match_id=match.pk, player_id=iris.pk)
    sweep_reviews()
    assert len(Review.objects.get().games) == 3
    assert record(maple) == record(iris) == [(2, 3, 5)]  # each opened one game


def test_other_games_and_aborted_matches_are_passed_over(maple, iris):
    matches.abort(match_id=factories.match(maple, iris).pk, player_id=iris.pk)
    iki = matches.start(terms=Terms("iki", {}, SLOW, rated=False), players=[maple, iris])
    iki.status = "finished"
    match_finished.send(Match, match=iki)
    sweep_reviews()
    assert not Review.objects.exists()


def test_an_assisted_match_is_reviewed_and_not_counted(maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    Match.objects.update(assisted=True)
    sweep_reviews()
    assert Review.objects.get().games
    assert not Performance.objects.exists()


def test_a_bad_row_blocks_no_other_and_is_given_up(maple, iris, time, monkeypatch, caplog):
    monkeypatch.setattr(tasks, "BATCH", 1)
    good, bad = (factories.match(maple, iris, OPENER_LINE) for _ in range(2))
    Match.objects.filter(pk=bad.pk).update(state={})
    sweep_reviews()
    sweep_reviews()
    assert (is_waiting(good), is_waiting(bad)) == (False, True)
    for _ in range(TRIES):
        time.passes(services.PATIENCE)
        sweep_reviews()
    assert not is_waiting(bad)
    assert caplog.text.count("review_match failed") == TRIES


def test_the_sweep_reads_its_index(db):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "waiting_reviews" in services.due().values("pk")[:20].explain()


def test_a_swept_guest_leaves_nothing(time):
    guest = guests.create()
    match = factories.match(guest, factories.bot(), "c4", rated=False)
    matches.play_for_bot(match_id=match.pk, version=match.version, moves=["b3"])
    matches.resign(match_id=match.pk, player_id=guest.pk)
    sweep_reviews()
    assert Performance.objects.count() == 2
    time.passes(timedelta(days=31))
    lobby_guests.remove(guest.pk)
    assert (Review.objects.count(), Performance.objects.count()) == (0, 0)


def test_export_and_erasure(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    sweep_reviews()
    [exported] = personal.export(maple)["reviews"]
    assert exported == {"match": match.pk, "games": 1, "choices": 4, "sound": 3}

    factories.match(maple, iris, ANSWERER_SQUARE)
    maple.deleted_at = match.ended_at
    maple.save()
    personal.erase(maple)
    sweep_reviews()
    assert (len(record(maple)), len(record(iris))) == (0, 2)


def test_an_upgrade_keeps_the_reviews_and_those_that_were_waiting(maple, iris):
    done, given_up, claimed, untouched = (
        factories.match(maple, iris, OPENER_LINE) for _ in range(4)
    )
    matches.abort(match_id=factories.match(maple, iris).pk, player_id=iris.pk)
    services.review_match(done.pk)
    Review.objects.filter(match=untouched).delete()
    Review.objects.update(is_waiting=False)

    migration = import_module("games.study.review.migrations.0002_waiting_reviews")
    migration.wait_for(Review, Match.objects.exclude(pk__in=[done.pk, given_up.pk]))
    assert {review.match for review in services.due()} == {claimed, untouched}
    assert Review.objects.get(match=done).games
