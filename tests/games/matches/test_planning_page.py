"""The page on which conditional moves are entered, and what the match page says of them."""

from html import unescape

import pytest

from games.matches import rendering, services, storage
from games.matches.rendering import Viewpoint
from tests import factories
from tests.factories import SLOW, fresh, play
from tests.games.matches.test_conditional_moves import record, save, saved

pytestmark = pytest.mark.usefixtures("time")
HTMX = {"HX-Request": "true"}


@pytest.fixture
def match(maple, iris):
    return factories.match(maple, iris, "c4", SLOW)


class Page:
    """It stays at the position that it was opened at."""

    def __init__(self, client, match):
        self.client, self.path = client, f"/matches/{match.pk}/plan/"
        self.drawn = {"step": match.steps, "version": match.version}

    def get(self, **fields):
        return self.client.get(self.path, self.drawn | fields, headers=HTMX)

    def post(self, **fields):
        return self.client.post(self.path, self.drawn | fields, headers=HTMX)


@pytest.fixture
def page(as_, maple, match):
    return Page(as_(maple), match)


def words(response):
    return " ".join(unescape(response.text).split())


def test_without_scripts_a_line_is_entered_saved_and_removed(page, match, maple):
    shown = page.client.get(page.path, {"step": 1, "line": "b3", "move": "c3"})
    assert shown.context["draft"].line == ["b3", "c3"]
    for fields, said, left in [
        ({"action": "save", "line": "b3 c3"}, "Saved.", ["b3 c3"]),
        ({"action": "save", "line": "b3"}, "must end with your reply", ["b3 c3"]),
        ({"remove": "b3 c3"}, "Removed.", []),
    ]:
        assert said in words(page.client.post(page.path, page.drawn | fields, follow=True))
        assert saved(match, maple) == left


def test_a_tile_that_cannot_be_taken_is_explained_and_the_line_stays(page):
    shown = page.get(line="b3", move="a1")
    assert "The tile at a1 shows neither maple nor poem." in words(shown)
    assert shown.context["draft"].line == ["b3"]


@pytest.mark.parametrize(
    "fields",
    [
        {"line": "<b> %s ß"},
        {"line": "b3 " * 100},
        {"step": -5, "line": "b3"},
        {"step": 10**30},
        {"version": "", "action": "save", "line": "b3 c3"},
        {"action": "play"},
        {"action": "play", "line": "b3"},
    ],
)
def test_nonsense_changes_nothing(page, match, maple, fields):
    for response in page.get(**fields), page.post(**fields):
        assert response.status_code == 200
        assert "“<b>" not in response.text
    assert (record(match), saved(match, maple)) == ("c4", [])


def test_a_real_move_that_fits_leaves_the_rest_of_the_line_ready_to_play(page, match, maple):
    match = play(match, "B3")
    refused = page.post(action="save", line="b3 c3 d1 c1")
    assert "iris has taken the maple with the poem at b3. Nothing was changed." in words(refused)
    assert "Play c3 now" in words(refused)
    assert (record(match), saved(match, maple)) == ("c4 B3", [])

    page = Page(page.client, match)
    played = page.post(action="play", line=refused.context["draft"].text)
    assert played["HX-Redirect"] == match.get_absolute_url()
    page.post(action="play", line="c3 d1 c1")  # a second press
    assert (record(match), saved(match, maple)) == ("c4 B3 c3", ["d1 c1"])


def test_a_real_move_that_does_not_fit_clears_the_board(page, match):
    play(match, "d4")
    shown = page.get(line="b3 c3")
    assert "iris has taken the iris in the rain at d4. Your plan no longer applies." in words(shown)
    assert shown.context["draft"].line == []


def test_the_next_game_is_shown_only_once_it_is_dealt(as_, maple, iris):
    match = factories.match(maple, iris, "c4 b3 c3 d1 c1", SLOW, format="sets")
    page = Page(as_(maple), match)
    shown = page.get(line="a3 c2", move="a1")
    assert "You would win the game" in words(shown)
    assert len(shown.context["draft"].state.duels) == 1
    page.post(action="save", line="a3 c2")
    play(match, "a3")
    assert "That game is over. This is the next one." in words(page.get(line="a3 c2"))
    assert "You took c2" in words(page.client.get(match.get_absolute_url()))


def test_a_conflict_from_another_tab_is_shown_before_it_is_replaced(page, match, maple):
    save(match, maple, "b3 c3")
    assert "This plan would be replaced." in words(page.post(action="save", line="b3 d3"))
    assert saved(match, maple) == ["b3 c3"]
    page.post(action="save", line="b3 d3", replace="on")
    assert saved(match, maple) == ["b3 d3"]


def test_a_nudge_redraws_the_page_only_if_it_is_out_of_date(page, match, maple, iris):
    shown = page.get().context["draft"].fingerprint
    assert page.get(shown=shown).status_code == 204
    save(match, maple, "b3 c3")
    assert "you take c3" in words(page.get(shown=shown))
    services.resign(match_id=match.pk, player_id=iris.pk)
    assert page.get(shown=shown)["HX-Redirect"] == match.get_absolute_url()


def test_a_live_match_offers_no_planning(as_, maple, iris):
    live = factories.match(maple, iris, "c4")
    assert Page(as_(maple), live).get().status_code == 404
    assert "plan-ahead" not in as_(maple).get(live.get_absolute_url()).text


def test_nobody_elses_page_or_frame_shows_a_trace(as_, match, maple, iris):
    def frames():
        viewpoints = [Viewpoint(each, "en") for each in (maple.pk, iris.pk, None)]
        return ["".join(f.parts) for f in rendering.frames(storage.settled(match.pk), viewpoints)]

    own, *others = frames()
    save(match, maple, "b3 c3 d1 c1")
    assert "Plan your reply" in own
    assert "1 plan saved" in frames()[0]
    assert frames()[1:] == others
    assert Page(as_(iris), fresh(match)).get().context["draft"].lines == []

    play(match, "b3")
    own, *others = frames()
    assert "c3, token of maple, played from your plan" in own
    assert "They took b3" in own
    assert not [frame for frame in others if "your plan" in frame or "planned" in frame]
