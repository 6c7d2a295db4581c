"""How a challenge or an offer of a rematch ends, and who is told."""

from datetime import timedelta

import pytest

from accounts import guests, social
from accounts.models import User
from games.lobby import services
from games.lobby.models import Challenge
from games.lobby.tasks import sweep_challenges
from games.matches.models import Match
from games.matches.terms import Terms
from tests import factories
from tests.factories import LIVE, OPENER_LINE, SLOW

pytestmark = pytest.mark.usefixtures("time")
HTMX = {"HX-Request": "true"}
A_WHILE = timedelta(seconds=100)


def offer(maker, other, **terms):
    match = factories.match(maker, other, OPENER_LINE, **terms)
    return services.rematch(match=match, player=maker), f"/matches/{match.pk}/rematch/"


def test_a_rematch_offer_ends_when_its_maker_logs_out(as_, maple, iris):
    made, url = offer(maple, iris)
    as_(maple).post("/accounts/logout/")
    page = as_(iris).post(f"{url}?offered", headers=HTMX).text
    assert "The offer of a rematch has ended." in page
    assert Challenge.objects.get() == made
    assert not Challenge.objects.waiting().exists()
    assert not iris.notices.exists()


@pytest.mark.parametrize("swept", [True, False])
def test_a_rematch_offer_ends_when_its_maker_has_gone(swept, as_, maple, iris, time):
    made, url = offer(maple, iris)
    time.passes(A_WHILE)
    if swept:
        sweep_challenges()
        assert "Accept rematch" not in as_(iris).get(url, headers=HTMX).text
    as_(iris).post(f"/challenges/{made.pk}/accept/")
    assert "has ended" in as_(iris).post(f"{url}?offered", headers=HTMX).text
    assert not Match.objects.playing().exists()


@pytest.mark.parametrize("has_socket", [True, False])
def test_it_lasts_while_they_stay_even_as_a_guest(has_socket, as_, iris, time):
    guest = guests.create()
    made, url = offer(guest, iris, rated=False)
    time.passes(A_WHILE)
    if has_socket:
        social.mark_present(guest.pk)
    else:
        as_(guest).get(url, headers=HTMX)
    sweep_challenges()
    assert services.accept(challenge_id=made.pk, player=iris).match


def test_a_rematch_by_correspondence_needs_nobody_to_stay(as_, maple, iris, time):
    made, _ = offer(maple, iris, clock=SLOW)
    as_(maple).post("/accounts/logout/")
    time.passes(A_WHILE)
    sweep_challenges()
    assert services.accept(challenge_id=made.pk, player=iris).match


def test_a_declined_rematch_gets_a_word(as_, maple, iris):
    made, url = offer(maple, iris)
    services.decline(challenge_id=made.pk, player=iris)
    assert "iris declined the rematch" in as_(maple).get("/ladder/").text
    assert "The rematch was declined." in as_(maple).get(url, headers=HTMX).text
    assert "declined" not in as_(maple).get("/ladder/").text


@pytest.mark.parametrize("clock", [LIVE, SLOW])
def test_a_declined_challenge_gets_a_word_on_any_page(clock, as_, maple, iris):
    made = services.challenge(challenger=maple, terms=factories.terms(clock), opponents=[iris])
    services.decline(challenge_id=made.pk, player=iris)
    assert "iris declined your challenge" in as_(maple).get("/").text
    as_(maple).post(f"/notices/{maple.notices.get().pk}/seen/")
    assert "declined" not in as_(maple).get("/").text


def test_everyone_seated_is_told_why_a_table_will_not_be_played(maple, iris, pine):
    for end, by in (services.decline, pine), (services.cancel, maple):
        terms = Terms("iki", {}, LIVE, rated=False)
        made = services.challenge(challenger=maple, terms=terms, opponents=[iris, pine])
        services.accept(challenge_id=made.pk, player=iris)
        end(challenge_id=made.pk, player=by)
    assert [str(notice) for notice in iris.notices.order_by("pk")] == [
        "pine declined, so your table will not be played",
        "maple cancelled your table",
    ]
    assert (maple.notices.count(), pine.notices.count()) == (1, 0)


def test_no_rematch_is_offered_against_someone_who_cannot_play(as_, maple, iris):
    url = factories.match(maple, iris, OPENER_LINE).get_absolute_url()
    assert "Rematch" in as_(maple).get(url).text
    User.objects.filter(pk=iris.pk).update(is_active=False)
    assert "Rematch" not in as_(maple).get(url).text
    assert "Rematch" not in as_(maple).get(f"{url}rematch/", headers=HTMX).text


@pytest.mark.parametrize(
    ("game", "typed"), [("okiya", " @Iris "), ("okiya", "@" + "iris".ljust(25)), ("iki", "@iris,")]
)
def test_a_typed_name_may_have_an_at_sign_and_spaces(game, typed, as_, maple, iris):
    as_(maple).post(f"/play/?game={game}", {"against": "player", "name": typed})
    assert Challenge.objects.get().awaited == ["iris"]
    assert "iris" in as_(maple).get("/play/names/", {"name": " @ir"}).text
