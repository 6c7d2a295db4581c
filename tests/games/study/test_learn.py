import json

from games.moderation.services import deletion
from games.study.puzzles.models import Puzzler
from games.study.quiz.models import Round
from tests import factories


def test_it_leads_to_the_players_last_game_and_shows_their_puzzle_rating(as_, maple, iris):
    match = factories.match(maple, iris, factories.OPENER_LINE)
    factories.match(maple, iris, "c4")
    Puzzler.objects.create(player=maple, rating=1620, attempts=5, solved=3)
    page = as_(maple).get("/learn/").text
    assert f'<a href="{match.get_absolute_url()}">Review your last match' in page
    assert "Rating 1620 · 3 solved" in page
    assert "3 of 5 solved" in as_(iris).get(maple.get_absolute_url()).text


def test_what_a_player_has_learnt_is_exported_and_erased_with_their_account(as_, maple):
    Puzzler.objects.create(player=maple, rating=1620)
    Round.objects.create(player=maple, length=10)
    data = json.loads(as_(maple).post("/accounts/data/").getvalue())
    assert data["puzzles"]["rating"] == 1620
    assert len(data["quiz"]["rounds"]) == 1
    deletion.delete_account(by=maple, player=maple, reason="Asked")
    assert not Puzzler.objects.exists()
    assert not Round.objects.exists()


def test_it_links_to_the_rules_of_both_games(client, db):
    page = client.get("/learn/").text
    assert '<a href="/rules/">Okiya rules</a>' in page
    assert '<a href="/rules/iki/">IKI rules</a>' in page
