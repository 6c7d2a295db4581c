from tests.live.browser.tab import pair


def test_a_stalled_page_warns_within_ten_seconds_of_its_own_clock(visit, network):
    _, answerer, match = pair("c4 b3")
    tab = visit(answerer, through=network)
    tab.page.clock.install(time=0)
    tab.go(match).connected()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 2)
    assert tab.warning.is_hidden()
    with network.stalled():
        tab.page.clock.run_for(10_000)
        assert tab.warning.is_visible()
