from playwright.sync_api import expect

from games.rules.okiya.position import Position
from games.study.practice.services import play_on
from tests import factories
from tests.live.browser.tab import PHONE


def test_a_hint_lights_its_tile_and_a_move_is_taken_back(visit):
    player = factories.person()
    match = play_on(player=player, position=Position.parse(factories.DEAL), bot=factories.bot())
    tab = visit(player, match, **PHONE).connected()
    tab.button("Hint").click()
    expect(tab.find("#hint")).to_contain_text("d2: it wins in 7 moves")
    expect(tab.find(".hinted")).to_have_id("d2")
    for part in ("#hint", "#garden", ".seat.far", ".seat.near", ".stack-top", ".controls"):
        expect(tab.find(part)).to_be_in_viewport(ratio=1)
    tab.take("a1")
    expect(tab.tokens).to_have_count(2)
    tab.button("Take back").click()
    tab.shows("")
    expect(tab.headline).to_have_text("Your turn")
