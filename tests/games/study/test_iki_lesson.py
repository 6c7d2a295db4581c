import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.boards.iki.pictures import picture_of
from games.lobby import services as lobby
from games.matches.models import Match
from games.matches.terms import Terms
from games.rules.iki import moves
from games.rules.iki.events import Kind
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import Asked
from games.study.iki_lesson import coach
from games.study.iki_lesson.progress import LEARNER, RIVAL, retrace
from games.study.iki_lesson.steps import NEXT, STEPS
from tests.factories import SLOW

HERE = "/learn/iki/"
HTMX = {"HX-Request": "true"}


def number_of(title):
    return next(number for number, step in enumerate(STEPS, 1) if step.title == title)


def at(title):
    return retrace("").at_step(number_of(title))


def guided(progress):
    """Every place that the coach can lead to from here, up to the first free choice."""
    yield progress
    if not progress.is_free:
        for answer in progress.answers.values():
            yield from guided(progress.after(answer))


def said(progress):
    return " ".join(strip_tags(coach.words(progress)).split()).replace(" .", ".")


def events(progress, *kinds):
    return [(e.seat, e.kind, e.card) for e in progress.state.log if e.kind in kinds]


def lit(page):
    buttons = re.findall(r'<button [^>]*class="[^"]*\bcan\b[^>]*>', page)
    return {re.search(r'value="([^"]*)"', button)[1] for button in buttons}


def test_every_combination_of_choices_can_be_played_and_is_asked_as_a_match_would_ask():
    places = list(guided(retrace("")))
    assert sum(place.is_free for place in places) == 3 * 2 * 3 * 2
    for place in places:
        assert "nothing" not in said(place)
        answers, legal = set(place.answers.values()), moves.legal_moves(place.state)
        if answers != {NEXT}:
            assert place.state.to_move == LEARNER
            assert answers <= set(legal)
            assert len(legal) > 1 or legal == [moves.END]  # or a match would not have stopped


def test_what_the_coach_claims_has_happened_whatever_was_chosen():
    for december in (place for place in guided(retrace("")) if place.is_free):

        def then(title, december=december):
            return december.at_step(number_of(title))

        hired = then("Take your income").state.houses["A2"]
        assert (hired.owner, hired.level) == (LEARNER, 3)
        assert then("Your cards levelled up").state.players[LEARNER].retired == (hired.card,)
        assert "also scored 2 IKI" in said(then("It is payday"))
        feeding = then("Cards must be fed")
        assert "two cards on the street ate 2 rice" in said(feeding)
        assert events(feeding, Kind.STARVE) == [(RIVAL, Kind.STARVE, "cotton-peddler")]
        assert then("A fire is coming").state.players[LEARNER].pipes
        fire = then("Your Plasterer is safe")
        assert "at strength 4 your 4 firefighting stopped it" in said(fire)
        assert fire.state.players[RIVAL].goods.fire == 0
        assert events(december, Kind.FIRE_BURNS, Kind.FIRE_STOPS) == [
            (RIVAL, Kind.FIRE_BURNS, "carpenter"),
            (LEARNER, Kind.FIRE_STOPS, "plasterer"),
        ]
        assert len(december.state.players[LEARNER].retired) == 3
        assert (december.state.month, december.state.asked) == (12, Asked.WAY)


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("if the game ended now", "Welcome to Edo"),
        ("called Red", "Confirm your turn"),
        ("what a player gets for using it", "Confirm your turn"),
        ("“−2”", "Choose the highlighted house"),
        ("workers", "Walk to the Rice shop"),
        ("koban", "Play December by yourself"),
    ],
)
def test_a_thing_is_explained_when_it_first_matters(words, title):
    assert words in said(at(title))


def test_the_amounts_follow_the_learners_choice():
    hiring = at("Hire any card")
    for card, words in [
        ("book-lender", "You paid 1 mon for the Book Lender."),
        ("seamstress", "You paid 2 mon for the Seamstress."),
    ]:
        assert words in said(hiring.after(f"card {card}").after("house A2"))


@pytest.mark.parametrize("seed", range(12))
def test_any_play_by_oneself_ends_at_the_score_sheet(client, db, seed):
    chance, progress = Random(seed), retrace("")
    while not progress.is_last:
        progress = progress.after(chance.choice(list(progress.answers.values())))
        if progress.is_free:
            page = client.get(HERE, {"at": progress.trail}, headers=HTMX).text
            assert lit(page) - {moves.UNDO} == set(moves.legal_moves(progress.state))
    own, other = (score_sheet(progress.state, seat).total for seat in (LEARNER, RIVAL))
    winner = "You won" if own > other else "Kozo won" if other > own else "won"
    assert winner in said(progress)
    assert f"by {max(own, other)} to {min(own, other)}." in said(progress)


def test_its_cards_and_buildings_have_their_own_pictures():
    faces = retrace("").state.deck.faces.values()
    assert [face.name for face in faces if "/types/" in picture_of(face)] == []


def test_each_step_lights_just_its_answers_and_nothing_is_stored(client, db):
    client.get(HERE)
    with CaptureQueriesContext(connection) as queries:
        for number in range(1, len(STEPS)):
            progress = retrace("").at_step(number)
            page = client.get(HERE, {"at": progress.trail}, headers=HTMX).text
            assert f"Step {number} of {len(STEPS)}" in page
            assert lit(page) - {moves.UNDO} == set(progress.answers.values())
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert "sessionid" not in client.cookies


def test_without_scripts_an_answer_an_undo_and_a_jump_lead_to_their_addresses(client, db):
    assert client.get(HERE, {"at": "a", "move": "card eyeglass-peddler"}).url == f"{HERE}?at=ac"
    assert client.get(HERE, {"at": "acb", "move": "undo"}).url == f"{HERE}?at=ac"
    assert client.get(HERE, {"at": "ac", "step": "5"}).url == f"{HERE}?at=acaa"
    assert client.get(HERE, {"at": "acb", "step": "1"}).url == HERE


@pytest.mark.parametrize(
    ("title", "move", "answer"),
    [
        ("Choose 2 steps", "way 4", "In a match you could do that."),
        ("Buy rice", "end", "In a match you could do that."),
        ("Walk to the Rice shop", "square 8", "8 steps away"),
        ("Choose 2 steps", "undo", "undo"),
        ("Welcome to Edo", "<b>\x00", ""),
        ("Walk to the Rice shop", "square 99999999999999999999 +x", ""),
        ("You know the game", "income", "over"),
    ],
)
def test_a_wrong_move_is_answered_and_changes_nothing(client, db, title, move, answer):
    progress = at(title)
    page = client.get(HERE, {"at": progress.trail, "move": move}).text
    assert answer in re.search(r'class="warning mistake">([^<]+)<', page)[1]
    assert f'name="at" value="{progress.trail}"' in page


@pytest.mark.parametrize(
    ("query", "step"),
    [
        ({"at": "aaz"}, 3),
        ({"at": "<script>", "move": "next"}, 1),
        ({"at": "a" * 2000}, len(STEPS)),
        ({"at": "a", "step": "0"}, 2),
        ({"step": "²"}, 1),
    ],
)
def test_a_broken_address_shows_the_nearest_step_and_says_so(client, db, query, step):
    page = client.get(HERE, query).text
    assert "That address is not part of the lesson" in page
    assert f"Step {step} of" in page


def test_its_last_button_starts_an_unhurried_casual_match_for_a_guest(client, db):
    page = client.get(HERE, {"step": len(STEPS)}, follow=True).text
    fields = dict(re.findall(r'form="post" name="(\w+)" value="(\w+)"', page))
    action, bot = re.search(r'formaction="([^"]+)" name="bot"\s+value="(\w+)"', page).groups()
    assert client.post(action, fields | {"bot": bot}).url == Match.objects.get().get_absolute_url()
    match = Match.objects.get()
    assert (match.terms.game, match.terms.rated, match.terms.is_live) == ("iki", False, False)
    assert {seat.player.is_guest or str(seat) for seat in match.seats} == {True, "Kozo"}


@pytest.mark.parametrize("path", ["/", "/learn/", "/rules/iki/"])
def test_it_is_linked(client, db, path):
    assert f'href="{HERE}"' in client.get(path).text


@pytest.mark.parametrize(("game", "path"), [("iki", HERE), ("okiya", "/rules/okiya/")])
def test_an_invitation_to_iki_leads_a_newcomer_to_it(client, maple, game, path):
    terms = Terms(game, {}, SLOW, rated=False)
    invitation = lobby.challenge(challenger=maple, terms=terms, opponents=[None])
    assert f'<a href="{path}">New to the game?' in client.get(invitation.get_absolute_url()).text
