"""IKI's tables: bots that play on for leavers, missed turns, standing orders and abandoning."""

from datetime import timedelta
from random import Random

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Permission
from django.core.management import call_command

from accounts.models import Mail
from accounts.notifications import mailing
from games.lobby import services as lobby
from games.matches import replay, services
from games.matches.rendering import Display
from games.matches.tasks import play_bot_turn, sweep_matches
from games.matches.terms import Terms, TimeControl
from games.moderation.services import deletion, players, results
from games.rules.game import GAMES
from okiya_site.common.refusals import Invalid, NotYours
from tests import factories
from tests.factories import SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
IKI = GAMES["iki"]
SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)
LIVE = TimeControl(600, 10)


def step(match):
    """One turn's worth of the easiest bot's moves, for whoever is to move."""
    match = fresh(match)
    game = match.terms.rules
    seen = game.seen_by(match.load(), match.to_move)
    moves = game.bot_turn(game.bots[0], seen, Random(match.steps))
    if match.bot_due_at:
        services.play_for_bot(match_id=match.pk, version=match.version, moves=moves)
        return fresh(match)
    return factories.play_each(match, moves)


def until(match, condition):
    while not condition(match):
        match = step(match)
    return match


def table(people, bots=0, clock=SLOW):
    """A match in which everyone has drafted, and a person is to move."""
    seated = [factories.person() for _ in range(people)] + [factories.bot("Kozo")] * bots
    match = services.start(terms=Terms("iki", {}, clock, rated=True), players=seated)
    return until(match, lambda m: m.under_way and not m.bot_due_at)


def do(service, match, seat, **fields):
    service(match_id=match.pk, player_id=match.seats[seat].player_id, **fields)
    return fresh(match)


def is_choosing_a_way(match):
    return "way 1" in IKI.legal_moves(match.load())


def test_a_bot_plays_on_for_leavers_who_rank_last_the_earliest_lowest():
    match = table(4)
    first, second = match.to_move, (match.to_move + 2) % 4
    match = do(services.resign, do(services.resign, match, first), second)
    play_bot_turn(match.pk, match.version)
    assert fresh(match).steps > match.steps
    with pytest.raises(NotYours):
        do(services.resign, match, first)

    match = until(fresh(match), lambda m: not m.is_playing)
    assert match.ending == "played_out"
    assert (match.seats[first].rank, match.seats[second].rank) == (4, 3)
    assert sorted(seat.rank for seat in match.seats) == [1, 2, 3, 4]
    assert (match.seats[first].rating_change, match.seats[second].rating_change) == (-20, -7)
    assert IKI.dump(replay.state_after(match, match.steps)) == IKI.dump(match.load())


@pytest.mark.parametrize(
    ("people", "bots", "leavers"), [(2, 0, 1), (3, 0, 2), (2, 1, 2), (1, 3, 1)]
)
def test_it_ends_with_no_person_left_or_one_where_there_were_no_bots(people, bots, leavers):
    match = table(people, bots)
    for seat in range(leavers):
        assert match.is_playing
        match = do(services.resign, match, seat)
    ranks = [seat.rank for seat in match.seats]
    assert sorted(ranks) == list(range(1, people + bots + 1))
    assert ranks[:leavers] == [people + bots - n for n in range(leavers)]


def test_a_leavers_match_no_longer_waits_on_their_home_page(as_):
    match = table(3)
    leaver = match.waiting_for
    do(services.resign, match, match.to_move)
    home = as_(leaver).get("/").context
    counts = home["inbox"].counts
    assert (home["urgent_count"], counts["their_turn"], leaver.notices.count()) == (0, 0, 0)
    assert "your_turn" not in home
    assert "their_turn" not in home


def test_a_missed_deadline_costs_one_turn_and_the_third_the_seat(time):
    match = table(3)
    late = match.mover
    for missed in 1, 2, 3:
        match = until(match, lambda m: m.waiting_for == late.player)
        time.passes(3 * DAY)
        sweep_matches()
        match = fresh(match)
        assert (match.waiting_for, bool(match.bot_due_at)) == (None, True)
        assert bool(match.seats[late.number].left_by) == (missed == 3)
        assert late.player.notices.filter(kind="missed_turn").count() == missed
        match = step(match)
    assert match.is_playing


@pytest.mark.parametrize("seconds", [60, 700])
def test_a_live_seat_goes_to_a_bot_when_claimed_against_or_flagged(time, seconds):
    match = table(3, clock=LIVE)
    gone = match.to_move
    time.passes(seconds * SECOND)
    sweep_matches()
    if seconds == 60:
        do(services.claim_win, match, (gone + 1) % 3)
    match = fresh(match)
    assert (match.is_playing, bool(match.bot_due_at)) == (True, True)
    assert match.seats[gone].left_by == ("walk_out" if seconds == 60 else "time")


def test_deleting_or_suspending_a_player_lets_the_others_finish():
    match, admin = table(4), factories.person(is_superuser=True, is_staff=True)
    deletion.delete_account(by=admin, player=match.seats[0].player, reason="Asked")
    assert (fresh(match).is_playing, fresh(match).rated) == (True, True)
    players.suspend(by=admin, player=match.seats[1].player, reason="Abuse")
    match = fresh(match)
    assert (match.is_playing, match.rated, len(match.stayers)) == (True, False, 2)
    assert "changes no rating" in Display(match, None).why_no_change


def test_the_clock_counts_whole_turns_and_only_the_movers(time):
    match = until(table(2, clock=LIVE), lambda m: "income" in IKI.legal_moves(m.load()))
    mover, before = match.to_move, [seat.time_left for seat in match.seats]
    for move in "income", "undo", "income":
        time.passes(5 * SECOND)
        assert factories.play_each(match, [move]).deadline == match.deadline
    after = [seat.time_left for seat in step(match).seats]
    before[mover] += (10 - 15) * SECOND
    assert after == before


def test_standing_orders_take_the_first_free_choice_once_and_stay_private():
    match = until(table(3), is_choosing_a_way)
    first, (taken, fallback, *_) = match.to_move, IKI.legal_moves(match.load())
    others = [seat for seat in range(3) if seat != first]
    for seat in others:
        for move in taken, fallback:
            match = do(services.rank_order, match, seat, move=move)
    assert not any(plan.ranking for plan in Display(match, match.waiting_for_id).plans)

    match = factories.play_each(match, [taken])
    *_, (second, move) = match.moves.values_list("seat", "text")
    assert (second in others, move, match.seats[second].orders) == (True, fallback, [])
    # Both of the third player's choices have gone, so they are asked.
    assert match.to_move not in (first, second)
    assert len(match.mover.orders) == 2


def test_orders_can_be_kept_and_are_followed_at_once_if_it_is_time():
    match = until(table(2), is_choosing_a_way)
    seat, move = match.to_move, IKI.legal_moves(match.load())[0]
    after = do(services.rank_order, do(services.repeat_orders, match, seat), seat, move=move)
    assert (after.steps, after.seats[seat].orders) == (match.steps + 1, [move])
    with pytest.raises(Invalid):
        do(services.rank_order, match, seat, move="income")


def test_abandoning_takes_every_persons_consent_and_changes_no_rating():
    match = table(3, bots=1)
    mover, one, other = [match.to_move, *(seat for seat in range(3) if seat != match.to_move)]
    match = step(do(services.offer_draw, do(services.offer_draw, match, one), mover))
    assert match.is_playing
    match = do(services.offer_draw, match, other)
    assert (match.status, match.ending, match.rating_changes.count()) == ("aborted", "abandoned", 0)
    with pytest.raises(Invalid, match="Bots always play"):
        do(services.offer_draw, table(1, bots=2), 0)


def mid_turn(match):
    """Someone has taken their income, and not gone on."""
    match = until(match, lambda m: "income" in IKI.legal_moves(m.load()))
    return factories.play_each(match, ["income"])


def test_a_ranking_for_one_month_lapses_when_its_player_had_to_choose():
    match = until(table(2), is_choosing_a_way)
    second, taken = 1 - match.to_move, IKI.legal_moves(match.load())[0]
    match = factories.play_each(do(services.rank_order, match, second, move=taken), [taken])
    assert match.to_move == second
    assert step(match).seats[second].orders == []


def test_leaving_cancels_an_offer_to_abandon_which_can_then_be_made_again():
    match = do(services.offer_draw, do(services.offer_draw, table(3), 0), 1)
    match = do(services.resign, match, 2)
    assert (match.is_playing, Display(match, None).offer.by) == (True, "")
    assert do(services.offer_draw, do(services.offer_draw, match, 0), 1).ending == "abandoned"


def test_a_whole_turn_answers_or_renews_an_offer_and_a_click_does_not():
    match = mid_turn(table(3))
    mover, other = match.to_move, (match.to_move + 1) % 3
    match = do(services.decline_draw, do(services.offer_draw, match, mover), other)
    match = factories.play_each(match, ["undo"])
    assert services.why_no_draw_offer(match.seats[mover])

    match = factories.play_each(do(services.offer_draw, match, other), ["income"])
    assert match.seats[other].offers_draw
    match = step(match)
    assert not match.seats[other].offers_draw
    assert not services.why_no_draw_offer(match.seats[mover])


def test_the_last_person_among_bots_keeps_nobody_waiting(time):
    match = table(2, bots=1, clock=LIVE)
    last = match.to_move
    do(services.resign, match, 1 - last)
    for seconds in 60, 700:
        time.passes(seconds * SECOND)
        sweep_matches()
        assert fresh(match).claim_at is None
    assert (fresh(match).ending, fresh(match).seats[last].lapsed_at) == ("time", None)


def test_the_table_says_when_a_bot_is_playing_for_someone():
    match = table(3)
    match = do(services.resign, match, match.to_move)
    assert Display(match, None).headline == f"A bot is playing for {match.mover}"


def test_an_unconfirmed_turn_stays_in_the_inbox_and_is_mailed_as_such(time, as_, settings):
    settings.SENDS_MAIL = True
    match = mid_turn(table(2))
    player, other = match.waiting_for, match.mover.opponents[0]
    player.email = "mover@example.org"
    player.save()
    EmailAddress.objects.create(user=player, email=player.email, verified=True)
    assert as_(player).get(match.get_absolute_url()).context["inbox"].turns == 1
    assert "Turn not confirmed" in as_(player).get("/").text
    assert "Turn not confirmed" not in as_(other.player).get("/").text

    def subjects_after(wait):
        for each in wait, 2 * MINUTE:
            time.passes(each)
            sweep_matches()
            mailing.mail_notices(player.pk)
        return [mail.subject.partition(": ")[2] for mail in Mail.objects.order_by("pk")]

    assert subjects_after(10 * MINUTE) == []
    reminder = f"You have not confirmed your turn against {other}"
    assert subjects_after(5 * MINUTE) == [reminder]
    warning = f"Confirm your turn against {other}: your time is running out"
    assert subjects_after(2.5 * DAY) == [reminder, warning]

    match = step(match)
    assert (match.unconfirmed, match.remind_at) == (False, None)
    assert not player.notices.filter(template__icontains="confirm")


def test_notices_name_every_opponent_as_they_are_now_called():
    match = table(4)
    one, two, three = (seat.player for seat in match.mover.opponents)
    notice = match.waiting_for.notices.get
    assert str(notice()) == f"Your turn against {one}, {two} and {three}"
    deletion.delete_account(by=three, player=three, reason="Asked")
    three.refresh_from_db()
    assert str(notice()) == f"Your turn against {one}, {two} and {three}"

    match = table(2, bots=2)
    other = match.mover.opponents[0]
    assert str(match.waiting_for.notices.get()) == f"Your turn against {other} and Kozo"


def test_each_player_is_told_their_place():
    match = table(4)
    for seat in 3, 2, 1:
        match = do(services.resign, match, seat)
    told = [str(seat.player.notices.get()).partition(" against")[0] for seat in match.seats]
    assert told == [
        "You won your match",
        "You came second",
        "You came third",
        "You lost your match",
    ]


@pytest.mark.parametrize("all_wins", [False, True])
def test_annulling_returns_all_points_and_promises_a_runner_up_none(all_wins):
    match, admin = table(4), factories.person(is_superuser=True, is_staff=True)
    for seat in 3, 2, 1:
        match = do(services.resign, match, seat)
    assert [seat.rating_change for seat in match.seats] == [20, 7, -7, -20]
    winner, second, third, fourth = seated = [seat.player for seat in match.seats]
    if all_wins:
        results.annul_wins(by=admin, player=winner, reason="Engine", days=7)
    else:
        results.annul(by=admin, match=match, reason="Engine")
    assert {player.ratings.get().points for player in seated} == {1500}
    told = str(second.notices.get(kind="moderation"))
    assert f"annulled your match against {winner}, {third} and {fourth}." in told


def test_a_moderator_may_suspend_someone_who_has_left_their_match():
    match = table(3)
    moderator, leaver, stayer = (seat.player for seat in match.seats)
    moderator.is_staff = True
    moderator.save(update_fields=["is_staff"])
    moderator.user_permissions.add(Permission.objects.get(codename="moderate"))
    do(services.resign, match, 1)
    players.suspend(by=moderator, player=leaver, reason="Abuse")
    assert fresh(match).rated
    with pytest.raises(NotYours, match="you are playing in"):
        players.suspend(by=moderator, player=stayer, reason="Abuse")


def test_a_rematch_waits_for_every_person_and_keeps_the_bots():
    match = do(services.resign, do(services.resign, table(2, bots=2), 0), 1)
    one, other = (seat.player for seat in match.people)
    assert lobby.rematch(match=match, player=other).match is None
    again = lobby.rematch(match=match, player=one).match
    assert [seat.player for seat in again.seats] == [seat.player for seat in match.seats]
    assert (again.terms, len(again.stayers)) == (match.terms, 2)


def test_the_admin_offers_no_extension_while_a_bot_stands_in(as_):
    match, admin = table(3), as_(factories.person(is_superuser=True, is_staff=True))
    url = f"/admin/matches/match/{match.pk}/change/"
    assert "Extend deadline" in admin.get(url).text
    do(services.resign, match, match.to_move)
    assert "Extend deadline" not in admin.get(url).text


@pytest.mark.parametrize(("scores", "ranks"), [((0, 2, 5), [3, 2, 1]), ((9, 4, 4), [3, 1, 1])])
def test_without_stand_ins_a_leaver_ends_it_and_the_others_rank_by_score(
    time, monkeypatch, scores, ranks
):
    monkeypatch.setattr(IKI, "has_stand_ins", False)
    monkeypatch.setattr(IKI, "scores", lambda state: scores)
    match = step(table(3))
    ended = services.resign(match_id=match.pk, player_id=match.seats[0].player_id)
    assert [seat.rank for seat in ended.seats] == ranks
    _, second, third = ended.seats
    headline = f"{second} and {third} win" if ranks[1] == 1 else f"{third} wins"
    assert Display(ended, None).headline == headline
    call_command("audit")
