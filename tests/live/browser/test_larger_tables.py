import pytest
from playwright.sync_api import expect

from games.matches.models import Match
from tests import factories
from tests.factories import fresh
from tests.live.browser.tab import PHONE, act_elsewhere
from tests.servers import eventually


@pytest.mark.slow
def test_a_correspondence_match_of_four_survives_one_leaving(site, visit):
    players = [factories.person() for _ in range(4)]
    host = visit(players[0], "/play/?game=iki&against=link&pace=correspondence&seats=4")
    host.button("Create the link").click()
    expect(host.find("#challenge")).to_contain_text("turns each")
    link = host.find("#link").input_value()
    tabs = {players[0]: host} | {player: visit(player, link, **PHONE) for player in players[1:]}
    for player in players[1:]:
        tabs[player].button("Accept").click()
        expect(tabs[player].button("Accept")).to_be_hidden()
    (match_id,) = {tab.match_id for tab in tabs.values()}
    match = Match.objects.get(pk=match_id)

    def at_rest():
        """The match, once the bot has nothing more to play and every page has caught up.

        Moves can be made much faster than four pages draw them, so a backlog would build up.
        """
        now = eventually(lambda: not (read := fresh(match)).is_bots_turn and read)
        for tab in tabs.values():
            expect(tab.find("#table")).to_have_attribute("data-revision", str(now.revision))
        return now

    def play_until(condition):
        while not condition(now := at_rest()):
            legal = now.terms.rules.legal_moves(now.load())
            act_elsewhere(site, now, now.waiting_for, move="end" if "end" in legal else legal[0])
        return now

    leaver = play_until(lambda now: now.under_way).waiting_for
    gone = tabs.pop(leaver)
    gone.button("Resign").click()
    gone.button("Yes, resign").click()
    expect(gone.find(".controls")).to_contain_text("a bot plays your seat")
    for player, tab in tabs.items():
        expect(tab.find(".seat", has_text=leaver.username)).to_contain_text("Bot plays")
        now = at_rest()
        if player != now.waiting_for:
            if not tab.find(".planning[open]").count():
                tab.find("#plan-way").click()
            # The stand-in may have taken any of them already.
            tab.find("[id^=order-way]:enabled").last.click()
            eventually(lambda player=player: player.seats.get().orders)
            eventually(lambda now=now: fresh(match).revision > now.revision)

    seat = match.seat_of(leaver.pk).number
    after = play_until(lambda now: now.moves.filter(seat=seat, text="end").count() >= 3)
    assert after.is_playing
    for tab in tabs.values():
        expect(tab.find("#table")).to_have_attribute("data-step", str(after.steps))
