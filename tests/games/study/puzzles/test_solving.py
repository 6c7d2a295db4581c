import re
from datetime import timedelta

import pytest

from accounts import guests
from games.lobby import guests as sweeping
from games.rules.okiya.garden import CELL_NAMES
from games.study.puzzles import personal
from games.study.puzzles.models import Attempt, Puzzle, Puzzler
from games.study.puzzles.standings import standing_of
from tests import factories
from tests.games.study.puzzles.moves import fail, opened, post, right, solve, wrong


def ratings(player, puzzle):
    return standing_of(player).rating, Puzzle.objects.get(pk=puzzle.pk).rating


def tokens(page):
    return len(re.findall(r'class="plot token', page.text))


def test_solving_is_rated_once(as_, maple, puzzle):
    client = as_(maple)
    assert "Win in 3" in client.get(puzzle.get_absolute_url()).text
    assert "Right! 2 moves to go" in post(client, puzzle, step=0, move=right(puzzle)).text
    assert "You solved this at the first attempt" in solve(client, puzzle).text
    solve(client, puzzle)
    assert "Not that one" in fail(client, puzzle).text
    post(client, puzzle, give_up=1)
    assert ratings(maple, puzzle) == (1520, 1480)
    assert standing_of(maple).solved == 1
    assert opened(client) != puzzle


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_miss_stands_whatever_another_tab_does(as_, maple, puzzle, gives_up):
    page = post(as_(maple), puzzle, give_up=1) if gives_up else fail(as_(maple), puzzle)
    assert (f"Only {right(puzzle)} wins" in page.text) == gives_up
    assert ('class="moves"' in page.text) == gives_up
    assert solve(as_(maple), puzzle).context["scene"].mode == "solved"
    assert ratings(maple, puzzle) == (1480, 1520)
    assert standing_of(maple).solved == 0


def test_an_old_tab_catches_up_and_a_begun_puzzle_comes_back(as_, maple, puzzle):
    post(as_(maple), puzzle, step=0, move=right(puzzle))
    assert "2 moves to go" in fail(as_(maple), puzzle, step=0).text
    Puzzle.objects.filter(pk=puzzle.pk).update(rating=3000)
    assert opened(as_(maple)) == puzzle


@pytest.mark.parametrize("signed_in", [False, True])
def test_the_solution_cannot_be_had_early(client, as_, maple, puzzle, signed_in):
    client, address = as_(maple) if signed_in else client, puzzle.get_absolute_url()
    pages = [client.get(address + query) for query in ("", "?ply=5", "?step=2", "?step=9")]
    pages += [post(client, puzzle, step=2, move=move(puzzle, 2)) for move in (right, wrong)]
    # A refusal would tell which tiles can be taken at a later step.
    pages += [post(client, puzzle, step=1, move=name) for name in CELL_NAMES]
    for page in pages:
        assert (page.status_code, tokens(page)) == (200, len(puzzle.start.moves))
        assert not page.context["refusal"]
        assert 'class="moves"' not in page.text
        assert "position=" not in page.text
        assert "no-store" in page.headers["Cache-Control"]


def test_bad_input_is_named_and_costs_nothing(as_, maple, puzzle):
    client, taken = as_(maple), CELL_NAMES[puzzle.start.moves[0]]
    for fields, words in [
        ({"step": 0, "move": taken}, "already taken"),
        ({"step": 0, "move": "z9"}, "is not a cell"),
        ({"step": "x", "move": "a1"}, "Choose a tile"),
        ({"step": 0, "move": "\0"}, "Choose a tile"),
    ]:
        page = post(client, puzzle, **fields)
        assert (page.status_code, words in page.text) == (422, True)
    assert not Attempt.objects.exists()
    fail(client, puzzle)
    assert "no such move" in post(client, puzzle, step=7, move="a1").text
    for query in "ply=-1", "ply=999", "step=x", "step=0&mistake=zz", f"step={10**30}":
        assert client.get(f"{puzzle.get_absolute_url()}?{query}").status_code == 200
    assert client.get(f"/learn/puzzles/{10**30}/").status_code == 404


def test_the_solution_can_be_stepped_through_and_analysed(as_, maple, puzzle):
    post(client := as_(maple), puzzle, give_up=1)
    for ply in range(len(puzzle.line) + 1):
        page = client.get(puzzle.get_absolute_url(), {"ply": ply})
        assert tokens(page) == len(puzzle.start.moves) + ply
    link = re.search(r'href="(/learn/analysis/\?[^"]+)"', page.text)[1]
    assert tokens(client.get(link, follow=True)) == len(puzzle.start.moves)


def test_a_hold_ends_in_a_draw(client, db):
    hold = next(each for each in Puzzle.objects.filter(goal="hold") if each.steps == 2)
    assert "Avoid losing" in client.get(hold.get_absolute_url()).text
    assert "your opponent can force a win" in fail(client, hold).text
    assert "the game is a draw" in solve(client, hold).text


def test_a_visitor_solves_unrated_and_moves_on(client, maple):
    first = opened(client)
    assert "to get a puzzle rating" in solve(client, first).text
    assert opened(client).rating > first.rating
    assert not Attempt.objects.exists()
    client.force_login(maple)
    solve(client, first)  # they know the answer
    assert ratings(maple, first) == (1500, first.rating)
    assert (standing_of(maple).solved, standing_of(maple).attempts) == (0, 0)


def test_erasing_leaves_nothing_of_what_was_exported(as_, maple, iris, puzzle):
    solve(as_(maple), puzzle)
    fail(as_(iris), puzzle)
    [attempt] = personal.export(maple)["puzzles"]["first_attempts"]
    assert (attempt["result"], attempt["rating_change"]) == ("solved", 20)
    personal.erase(maple)
    assert Attempt.objects.get().player == Puzzler.objects.get().player == iris


def test_a_swept_guest_takes_their_rows_along(as_, time, puzzle):
    guest = guests.create()
    assert "to keep your rating" in solve(as_(guest), puzzle).text
    time.passes(timedelta(days=31))
    sweeping.remove(guest.pk)
    assert not Attempt.objects.exists()
    assert not Puzzler.objects.exists()


def test_admins_can_look_but_not_touch(as_, puzzle):
    client = as_(factories.person(is_staff=True, is_superuser=True))
    listing = "/admin/puzzles/puzzle/"
    assert client.get(listing).status_code == 200
    assert puzzle.solution in client.get(f"{listing}{puzzle.pk}/change/").text
    for page in "add/", f"{puzzle.pk}/change/", f"{puzzle.pk}/delete/":
        assert client.post(listing + page).status_code == 403
