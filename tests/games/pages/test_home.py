from copy import copy
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.notifications import notices
from games.lobby import services as lobby
from games.matches.models import Match, Seat
from games.matches.terms import TimeControl
from games.pages import inbox
from tests import factories
from tests.factories import OPENER_LINE, SLOW

YOURS, THEIRS = "/matches/your-turn/", "/matches/their-turn/"


def test_your_turn_is_listed_by_deadline_and_counted(as_, maple, iris, time):
    later = factories.match(maple, iris, clock=TimeControl(days=7))
    time.passes(timedelta(days=1))
    sooner = factories.match(iris, maple, "c4", SLOW)
    theirs = factories.match(iris, maple, clock=SLOW)
    factories.match(maple, iris, OPENER_LINE, SLOW)

    response = as_(maple).get("/")
    assert response.context["your_turn"] == [sooner, later]
    assert response.context["their_turn"] == [theirs]
    assert "<title>(2) Home" in response.text
    assert 'data-turns="2"' in as_(maple).get("/rules/").text


def test_a_running_live_match_is_offered_on_every_page(as_, maple, iris):
    match = factories.match(maple, iris)
    assert f'beckon" href="{match.get_absolute_url()}"' in as_(iris).get("/ladder/").text
    assert "Back to the board" not in as_(iris).get(match.get_absolute_url()).text
    assert as_(iris).get("/").context["your_turn"] == [match]


def test_many_matches_cost_no_more_queries(as_, maple, iris):
    client, counts = as_(maple), []
    for _ in range(2):
        for moves in ["", "c4", OPENER_LINE] * 3:
            factories.match(maple, iris, moves, SLOW)
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
            client.get("/players/maple/")
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0


def copies(match, count):
    """More matches like this one, each due a minute before the last. Starting them is slow."""
    matches = [copy(match) for _ in range(count)]
    for number, each in enumerate(matches, 1):
        each.pk, each.deadline = None, match.deadline - timedelta(minutes=number)
    seats = []
    for each in Match.objects.bulk_create(matches):
        for seat in map(copy, match.seats):
            seat.pk, seat.match = None, each
            seats.append(seat)
    Seat.objects.bulk_create(seats)
    return [*reversed(matches), match]


def cost(client, path):
    client.get(path)  # a long history is counted once, and then remembered
    with CaptureQueriesContext(connection) as queries:
        size = len(client.get(path).content)
    return len(queries), size


def test_300_running_matches_leave_each_page_small_and_cost_no_more_queries(as_, maple, iris):
    client, paths = as_(maple), ["/", "/inbox/", "/notices/", "/players/maple/", YOURS, THEIRS]
    costs = []
    for more in 35, 115:
        for players in (maple, iris), (iris, maple):
            copies(factories.match(*players, clock=SLOW), more - 1)
        costs.append([cost(client, path) for path in paths])
    assert Match.objects.being_played_by(maple.pk).count() == 300
    for path, (queries_at_70, _), (queries, size) in zip(paths, *costs, strict=True):
        assert queries == queries_at_70, path
        assert size < 40_000, path


def test_every_match_can_be_reached_from_home_the_most_urgent_first(as_, maple, iris):
    yours = copies(factories.match(maple, iris, clock=SLOW), 34)
    theirs = copies(factories.match(iris, maple, clock=SLOW), 11)
    yours.insert(0, factories.match(maple, factories.bot(), "c4"))  # live, and with no deadline
    client = as_(maple)

    home = client.get("/")
    assert (home.context["your_turn"], home.context["their_turn"]) == (yours[:10], theirs[:10])
    assert f'"{YOURS}">See all 36<' in home.text
    assert f'"{THEIRS}">See all 12<' in home.text
    assert [m for n in (1, 2) for m in client.get(YOURS, {"page": n}).context["page"]] == yours
    assert list(client.get(THEIRS).context["page"]) == theirs


def test_many_challenges_are_counted_and_paged_with_the_notices(as_, maple, monkeypatch):
    monkeypatch.setattr("games.pages.inbox.CHALLENGES_SHOWN", 1)
    monkeypatch.setattr("games.pages.notices.PAGE_SIZE", 2)
    sent = [challenge(factories.person(), maple) for _ in range(3)]
    for words in "Older", "Newer":
        notices.tell(maple, notices.Kind.MATCH_OVER, words)
    client = as_(maple)

    home = client.get("/").text
    assert (home.count("challenges you"), '"/notices/">See all 3<' in home) == (1, True)
    pages = [client.get("/notices/", {"page": number}).context for number in (1, 2, 3)]
    assert [[*page["challenges"], *map(str, page["notices"])] for page in pages] == [
        sent[:2],
        [sent[2], "Newer"],
        ["Older"],
    ]


def challenge(challenger, opponent):
    terms = factories.terms(SLOW)
    return lobby.challenge(challenger=challenger, terms=terms, opponents=[opponent])


def test_the_fingerprint_changes_with_the_inbox_but_not_with_a_live_move(as_, maple, iris):
    client, seen = as_(maple), []

    def is_new():
        fingerprint = inbox.fingerprint_of(maple.pk)
        assert client.get("/inbox/").headers["Fingerprint"] == fingerprint
        seen.append(fingerprint)
        return fingerprint not in seen[-2:-1]

    assert is_new()
    sent = challenge(maple, iris)
    assert is_new()
    lobby.cancel(challenge_id=sent.pk, player=maple)
    assert is_new()
    slow = factories.match(maple, iris, clock=SLOW)
    assert is_new()
    factories.play(slow, "c4")
    assert is_new()
    notices.tell(maple, notices.Kind.MATCH_OVER, "Over")
    assert is_new()
    live = factories.match(maple, iris)
    assert is_new()
    factories.play(live, "c4")
    assert not is_new()
