"""Each answer is worked out again from the question's words, without the solver or the engine."""

import re
from functools import cache

import pytest

from games.boards.iki import text
from games.rules.iki.game import Iki
from games.rules.okiya.garden import parse_cell
from games.rules.okiya.position import FullBoard, Position
from games.study.quiz.sources.iki import IkiRules
from games.study.quiz.sources.tactics import Tactics

STREET = "sandal rice fire tobacco pawnshop builder fish exchange"


@cache
def wins_within(position, player, moves):
    """Whether the player can force a win in so many moves, counting both sides'."""
    if position.outcome or not moves:
        return bool(position.outcome) and position.outcome.winner == player
    results = (wins_within(position.play(cell), player, moves - 1) for cell in position.legal_moves)
    return any(results) if position.to_move == player else all(results)


def fits_garden(poser, answer):
    position = Position.parse(poser.position)
    mover = position.to_move
    if "how many moves" in poser.question:
        needed = next(n for n in range(1, 9) if wins_within(position, mover, 2 * n - 1))
        return needed == int(answer[0])
    after = position.play(parse_cell(answer[:2]))
    if "at once" in poser.question:
        return wins_within(after, mover, 0)
    if "very next move" in poser.question:
        return wins_within(after, 1 - mover, 1)
    if "saves" in poser.question:
        return not wins_within(after, 1 - mover, 16)
    return wins_within(after, mover, 16)


@pytest.mark.parametrize("key", Tactics().keys()[:25])
def test_a_garden_has_exactly_one_right_answer_and_never_changes(key):
    poser = Tactics().pose(key)
    fitting = [
        fits_garden(poser, answer) for answer in {poser.right: 0, **dict.fromkeys(poser.wrong)}
    ]
    assert fitting == [True, False, False, False]
    assert poser == Tactics().pose(key)


def test_a_question_that_depends_on_the_full_board_rule_states_it():
    def wins(poser, answer, rule):
        position = Position.parse(poser.position, rule)
        return wins_within(position.play(parse_cell(answer[:2])), position.to_move, 16)

    posers = map(Tactics().pose, Tactics().keys()[2:100:5])  # those that ask for a forced win
    depending = [
        poser
        for poser in posers
        if any(wins(poser, answer, FullBoard.BLOCKED) for answer in poser.wrong)
    ]
    assert depending
    assert all("nobody has won, it is a draw." in poser.question for poser in depending)


def iki_answer(kind, name, question):
    numbers = [int(number) for number in re.findall(r"\d+", question)]
    held = {good: int(count) for count, good in re.findall(r"(\d+) (\w+)", question)}
    match kind:
        case "fire":
            strength, power = numbers
            return f"{sum(strength - house > power for house in range(4))} card"
        case "walk":
            shops, start = STREET.split(), re.search(r"from the (\w+)", question)[1]
            return shops[(shops.index(start.lower()) + numbers[0]) % 8]
        case "savings":
            return f"{held['koban'] * 3 + held.get('lumber', 0) + held['mon'] // 4} IKI"
        case "nagaya":
            return f"{numbers[0] * numbers[1] if numbers[1] > 1 else 0} IKI"
        case "fish":
            return f"{[3, 6, 10, 15][numbers[0] - 1]} IKI"
        case "building":
            building = Iki.deck.buildings[name]
            worth = building.iki * (numbers[0] if building.per else 1)
            return f"{min(worth, building.most or worth)} IKI"
        case "visit":
            [card] = [card for card in Iki.deck.cards.values() if f"the {card.name}?" in question]
            return text.deal_text(card.ability)


def test_every_iki_question_has_exactly_one_right_answer():
    source, kinds = IkiRules(), set()
    for key in source.keys():  # noqa: SIM118
        poser, (_, kind, name, *_) = source.pose(key), key.split(":")
        expected = iki_answer(kind, name, poser.question).lower()
        answers = [answer.lower() for answer in (poser.right, *poser.wrong)]
        assert [answer.startswith(expected) for answer in answers] == [True, *[False] * 3], key
        assert len(set(answers)) == 4
        kinds.add(kind)
    assert len(kinds) == 7
