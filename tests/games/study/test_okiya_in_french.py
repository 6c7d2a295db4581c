"""Okiya's board and the ways of learning it, as a French reader gets them."""

import re

import pytest
from django.utils import translation

from games.boards import okiya_tiles
from games.matches.rendering import Display
from games.study.practice import services as practice
from games.study.review.tasks import sweep_reviews
from tests import factories
from tests.factories import ANSWERER_BLOCK, DEAL, FULL_BOARD, OPENER_LINE

FRENCH = {"Accept-Language": "fr"}
GEOMETRY = re.compile(r' (?:points|d|c?[xy]|r|dy|width|height|viewBox|transform)="([^"]*)"')


def in_french(match, player):
    with translation.override("fr"):
        return Display(match, player.pk).render().replace("\xa0", " ")


@pytest.mark.parametrize(
    ("cell", "taken", "asked"),
    [
        ("d2", "l’érable sous la pluie", "un érable ou de la pluie"),
        ("a1", "l’iris à l’oiseau", "un iris ou un oiseau"),
        ("b1", "le cerisier au soleil", "un cerisier ou un soleil"),
        ("d1", "le pin au poème", "un pin ou un poème"),
    ],
)
def test_a_tile_has_its_articles(maple, iris, cell, taken, asked):
    html = in_french(factories.match(maple, iris, cell), iris)
    assert f"maple a pris {taken} en {cell}." in html
    assert f"Prenez une tuile avec {asked}." in html


@pytest.mark.parametrize("language", ["en-gb", "fr"])
def test_every_form_of_a_tiles_name_is_of_that_tile(language):
    with translation.override(language):
        for tile in range(16):
            words = okiya_tiles.words(tile, language)
            for part in "plant", "symbol":
                assert words[part] in words["the_tile"]
                assert words[part] in words[f"a_{part}"]


def test_a_screen_reader_hears_each_board_in_its_own_language(maple, iris):
    match = factories.match(iris, maple, "d2")
    assert 'aria-label="d2, token of iris"' in Display(match, maple.pk).render()
    html = in_french(match, maple)
    assert 'aria-label="d2, jeton posé par iris"' in html
    assert 'aria-label="b3, érable et poème, tuile jouable"' in html
    assert 'aria-label="Tuile à suivre : érable et pluie"' in html
    assert "b3, maple and poem, can be taken" in Display(match, maple.pk).render()


def test_a_block_names_what_ran_out(maple, iris):
    html = in_french(factories.match(maple, iris, ANSWERER_BLOCK), iris)
    assert "Il ne reste ni érable ni pluie : maple ne peut plus jouer." in html


def test_no_tiles_left_is_singular(maple, iris):
    match = factories.match(maple, iris, FULL_BOARD, format="pair", full_board="blocked")
    assert "reste 0 tuile<" in re.sub(r"\s+<", "<", in_french(match, iris))


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ({"position": DEAL}, "Rouge gagne en 7 coups avec d2."),
        ({"position": f"{DEAL} d3 b3 d2 a2 c3 d1"}, 'tuile jouable, gagne en 1 coup"'),
        ({"position": f"{DEAL} {OPENER_LINE}"}, "Rouge gagne"),
        ({"position": f"{DEAL} a1", "move": "b1"}, "La tuile en b1 ne montre ni iris ni oiseau."),
    ],
)
def test_the_analysis_board(client, db, query, sentence):
    assert sentence in client.get("/learn/analysis/", query, headers=FRENCH).text


def test_a_refusal_quotes_what_was_pasted_without_translating_it(client, db):
    page = client.get("/learn/analysis/", {"position": f"{DEAL} bird"}, headers=FRENCH).text
    assert "«\xa0bird\xa0»" in page


def test_the_lesson_names_the_wrong_tile_and_the_right_ones(client, db):
    page = client.get("/learn/lesson/", {"step": 2, "move": "b1"}, headers=FRENCH).text
    assert "C’est le cerisier au soleil. Il vous faut un iris ou un poème." in page


def test_a_hint(maple):
    match = factories.match(maple, factories.bot(), rated=False)
    with translation.override("fr"):
        hint = practice.hint(match=match, player_id=maple.pk)
    assert hint.text == "Prenez l’érable sous la pluie en d2\xa0: vous gagnez en 7 coups."


def test_pictures_and_graphs_have_the_same_coordinates_as_in_english(client, maple, iris):
    for moves in OPENER_LINE, ANSWERER_BLOCK, FULL_BOARD, OPENER_LINE:
        match = factories.match(maple, iris, moves)
    sweep_reviews()
    replay = match.get_absolute_url()
    drawn = {
        "/players/maple/": "<polyline",
        f"{replay}?step=1": 'class="strip"',
        f"{replay}board.svg": "translate(",
        "/rules/": "garden picture",
    }
    for address, picture in drawn.items():
        english, french = client.get(address), client.get(address, headers=FRENCH)
        assert (french["Content-Language"], picture in french.text) == ("fr", True)
        assert GEOMETRY.findall(french.text) == GEOMETRY.findall(english.text)
    assert "Précision après chaque partie" in client.get("/players/maple/", headers=FRENCH).text
