import json
import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from accounts import guests
from accounts import services as accounts
from accounts.models import User
from games.lobby import guests as sweeping
from games.study.quiz import leaderboard, personal, services, topics
from games.study.quiz.models import Attempt, Category, Lifeline, Question, Round, Score, Turn
from okiya_site.common import counting
from okiya_site.common.refusals import Invalid, TooLate
from tests import factories

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(services, "chance", Random(1))


def category(size):
    made = Category.objects.create(name="Tea")
    for number in range(size):
        wrong = {f"wrong{n}": f"No {n}" for n in (1, 2, 3)}
        made.questions.create(question=f"Tea {number}?", correct="Yes", explanation="Why", **wrong)
    return str(made.pk)


def now(round_):
    return round_.turns.last()


def answer(round_, text="Yes"):
    turn = now(round_)
    services.answer(player=round_.player, turn_id=turn.pk, place=turn.answers.index(text))
    return now(round_)


def go_on(round_):
    services.go_on(player=round_.player, turn_id=now(round_).pk)
    round_.refresh_from_db()


def play(player, topic, text="Yes"):
    round_ = services.start(player=player, topic=topic)
    while not round_.finished:
        answer(round_, text)
        go_on(round_)
    return round_


def use(round_, lifeline):
    services.use_lifeline(player=round_.player, turn_id=now(round_).pk, lifeline=lifeline)
    return now(round_)


def points(player):
    return leaderboard.points_of(player, leaderboard.ALL_TIME)


def test_a_round_is_ten_different_questions_and_new_ones_come_first(maple):
    topic = category(12)
    turns = play(maple, topic).turns.all()
    assert (len({turn.key for turn in turns}), points(maple)) == (10, 100)
    assert len({turn.right for turn in turns}) > 2
    assert [turn.points for turn in play(maple, topic).turns.all()] == [10, 10] + [0] * 8


def test_a_question_pays_once_even_if_it_is_edited_or_added_again(maple):
    topic = category(1)
    play(maple, topic, "No 1")
    assert points(maple) == 0
    play(maple, topic)
    question = Question.objects.get(category=topic)
    question.question = "Reworded?"
    question.save()
    play(maple, topic)
    question.category.delete()
    play(maple, category(1))
    assert points(maple) == 10


def test_double_clicks_and_a_second_tab_count_once(maple, as_):
    topic, client = category(12), as_(maple)
    [url] = {client.post("/learn/quiz/rounds/", {"topic": topic}).url for _ in range(2)}
    first = Turn.objects.get()
    for step in [{"answer": first.right}] * 2 + [{}] * 2 + [{"answer": first.right}]:
        page = client.post(url, {"turn": first.pk, **step}, follow=True)
    assert "was out of date" in page.text
    assert (points(maple), [turn.is_answered for turn in Turn.objects.all()]) == (10, [True, False])


@pytest.mark.parametrize("lifeline", [None, Lifeline.HALVE, Lifeline.SWAP])
@pytest.mark.parametrize("topic", ["okiya", "iki", "bank"])
def test_the_page_is_the_same_whichever_answer_is_right(maple, as_, topic, lifeline):
    round_ = services.start(player=maple, topic=category(12) if topic == "bank" else topic)
    turn, client, pages = use(round_, lifeline) if lifeline else now(round_), as_(maple), set()
    for place in set(range(4)) - set(turn.removed):
        Turn.objects.update(right=place, explanation=f"Because of {place}")
        html = client.get(round_.get_absolute_url()).text
        pages.add(re.sub(r'(csrfmiddlewaretoken|form_id)" value="[\w-]+', "", html))
    assert len(pages) == 1


def test_two_wrong_answers_go_once_a_round(maple):
    round_ = services.start(player=maple, topic=category(12))
    turn = use(round_, Lifeline.HALVE)
    assert len(set(turn.removed) - {turn.right}) == 2
    with pytest.raises(Invalid):
        services.answer(player=maple, turn_id=turn.pk, place=turn.removed[0])
    answer(round_)
    go_on(round_)
    with pytest.raises(TooLate):
        use(round_, Lifeline.HALVE)


def test_the_poll_shows_others_first_answers_or_stays_unspent(maple, iris, pine, as_):
    topic = category(1)
    for player, text in (maple, "No 3"), (iris, "No 1"), (iris, "Yes"), (pine, "Yes"):
        play(player, topic, text)
    round_ = services.start(player=maple, topic=topic)
    with pytest.raises(Invalid, match="Too few"):
        use(round_, Lifeline.POLL)
    play(factories.person(), topic)
    turn = use(round_, Lifeline.POLL)
    votes = dict(zip(turn.answers, turn.votes, strict=True))
    assert votes == {"Yes": 2, "No 1": 1, "No 2": 0, "No 3": 0}
    assert "67%" in as_(maple).get(round_.get_absolute_url()).text


def test_players_meet_the_same_generated_questions(maple):
    source = topics.source_of("okiya")
    drawn = {topics.draw(source, maple, (), Random(seed)) for seed in range(60)}
    assert 10 < len(drawn) <= topics.WINDOW


def test_a_swapped_question_cannot_be_answered_and_does_not_come_back(maple):
    round_ = services.start(player=maple, topic=category(11))
    old = now(round_)
    use(round_, Lifeline.SWAP)
    with pytest.raises(TooLate):
        services.answer(player=maple, turn_id=old.pk, place=old.right)
    keys = {turn.key for turn in play(maple, round_.topic).turns.all()}
    assert len(keys - {old.key}) == 10


def test_a_small_category_has_short_rounds_and_nothing_to_swap(maple, client):
    round_ = services.start(player=maple, topic=category(3))
    Category.objects.create(name="Unwritten")
    page, before = client.get("/learn/quiz/").text, now(round_)
    assert "A short round of 3 questions" in page
    assert "Unwritten" not in page
    with pytest.raises(Invalid, match="keep the lifeline"):
        use(round_, Lifeline.SWAP)
    assert (now(round_), Round.objects.get().spent, round_.length) == (before, [], 3)


def test_a_round_outlives_edits_and_its_whole_category(maple, as_):
    round_ = services.start(player=maple, topic=category(12))
    Question.objects.update(correct="Changed")
    Category.objects.all().delete()
    assert answer(round_).points == 10
    go_on(round_)
    assert "1 of 1 right" in as_(maple).get(round_.get_absolute_url()).text


@pytest.mark.parametrize("bad", ["", "x", "-1", "9" * 30, "\0", "²"])
def test_bad_input_is_refused(maple, as_, bad):
    client, round_ = as_(maple), services.start(player=maple, topic="iki")
    assert "no questions" in client.post("/learn/quiz/rounds/", {"topic": bad}, follow=True).text
    turn = now(round_).pk
    for step in {"turn": bad}, {"turn": turn, "answer": bad}, {"turn": turn, "lifeline": bad}:
        assert client.post(round_.get_absolute_url(), step).context["refused"]
    assert not now(round_).is_answered


def test_a_round_is_its_players_alone(maple, iris, as_, client):
    round_ = services.start(player=maple, topic="iki")
    url, step = round_.get_absolute_url(), {"turn": now(round_).pk, "answer": 0}
    assert as_(iris).post(url, step).status_code == 404
    assert client.post(url, step).url == "/learn/quiz/"
    assert not now(round_).is_answered


def test_the_leaderboard_is_for_members_and_starts_afresh_each_week(maple, iris, pine, time):
    leaderboard.credit(maple, 50)
    time.passes(timedelta(days=7))
    for player in maple, iris, pine, guests.create(), factories.person(is_active=False):
        leaderboard.credit(player, 10 if player == maple else 20)

    def board(period):
        return [(row.rank, row.player, row.points) for row in leaderboard.standings(period)]

    assert board(leaderboard.this_week()) == [(1, iris, 20), (1, pine, 20), (3, maple, 10)]
    assert board(leaderboard.ALL_TIME) == [(1, maple, 60), (2, iris, 20), (2, pine, 20)]


def test_a_player_far_down_sees_their_own_rank(maple, django_assert_num_queries):
    others = User.objects.bulk_create(User(username=f"other{n}") for n in range(30))
    Score.objects.bulk_create(Score(player=each, period="all", points=20) for each in others)
    leaderboard.credit(maple, 10)
    with django_assert_num_queries(4):
        rows = leaderboard.standings(leaderboard.ALL_TIME, maple)
    assert (len(rows), rows[-1]) == (21, leaderboard.Standing(31, maple, 10))


def test_a_rank_past_the_leaders_goes_by_a_census(maple, as_):
    counting.memory.clear()
    others = User.objects.bulk_create(User(username=f"other{n}") for n in range(250))
    Score.objects.bulk_create(
        Score(player=each, period="all", points=20 + n % 2 * 10) for n, each in enumerate(others)
    )
    leaderboard.credit(maple, 10)
    assert leaderboard.standings("all", maple)[-1].rank == 251
    leaderboard.credit(factories.person(), 20)
    assert leaderboard.standings("all", maple)[-1].rank == 251
    assert "After the first 200" in as_(maple).get("/learn/quiz/?period=all").text
    leaderboard.credit(maple, 10)
    assert leaderboard.standings("all", maple)[-1].rank == 126
    assert "After the first" not in as_(maple).get("/learn/quiz/?period=all").text


def test_a_visitor_plays_as_a_guest_and_keeps_the_points_on_signing_up(client):
    topic = category(1)
    client.post("/learn/quiz/rounds/", {"topic": topic})
    guest = Round.objects.get().player
    play(guest, topic)
    assert "Sign up to keep your points" in client.get("/learn/quiz/").text
    accounts.sign_up(name="fern", email="", password_hash="!", guest=guest, invitation="")
    assert [(str(row.player), row.points) for row in leaderboard.standings("all")] == [("fern", 10)]


def test_a_swept_guest_leaves_nothing():
    play(guest := guests.create(), category(1))
    User.objects.update(date_joined=timezone.now() - timedelta(days=2))
    sweeping.remove(guest.pk)
    assert not any(model.objects.exists() for model in (Round, Turn, Attempt, Score))


def test_a_players_data_is_exported_without_open_questions_and_erased(maple, iris):
    topic = category(1)
    play(maple, topic), play(iris, topic)
    services.start(player=maple, topic="iki")
    data = json.loads(json.dumps(personal.export(maple), default=list))["quiz"]
    assert [[each["answer"] for each in one["answers"]] for one in data["rounds"]] == [["Yes"], []]
    assert data["points"]["all"] == 10
    personal.erase(maple)
    assert not any(map(list, personal.export(maple)["quiz"].values()))
    assert points(iris) == 10
