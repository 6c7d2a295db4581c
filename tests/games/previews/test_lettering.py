from unittest import mock

import pytest

from games.previews import drawing
from games.previews.drawing import COLUMN, TITLES
from games.previews.lettering import clip, drawable, outline, wrap

STYLE = TITLES[0]
JAPANESE = "第十二回東京置屋クラブ秋季大会、みんなで楽しく遊びましょう。"


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Coupe d’e\u0301te\u0301 de Łódź", "Coupe d’été de Łódź"),
        ("Кубок 置屋 カップ 바둑", "Кубок 置屋 カップ 바둑"),
        ("Spring 🌸 cup\u202e\x00\n", "Spring cup"),
        ("<b>Tom & Jerry</b>", "<b>Tom & Jerry</b>"),
        ("Cup كأس", ""),
        ("« Œuvre » d’Éloïse\u00a0: ça, où, À Ÿ", "« Œuvre » d’Éloïse\u00a0: ça, où, À Ÿ"),
        ("Q" + "\u030a\u200d" * 25 + "ueens", "Q\u030a\u030aueens"),
    ],
)
def test_what_the_fonts_lack_is_left_out_and_nothing_is_misspelt(typed, drawn):
    assert drawable(typed) == drawn


@pytest.mark.parametrize("text", ["W" * 60, JAPANESE, "a-b " * 20, "One, two and three " * 3])
def test_wrapping_loses_nothing_and_each_line_fits(text):
    lines = wrap(text, STYLE, COLUMN)
    assert len(lines) > 1
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(wrap(line, STYLE, COLUMN) == [line] for line in lines)
    assert not any(line.startswith(("、", "。")) for line in lines)


def test_what_is_too_long_ends_in_an_ellipsis_that_fits():
    _, last = clip("W" * 60, STYLE, COLUMN, 2)
    assert last.endswith("W…")
    assert wrap(last, STYLE, COLUMN) == [last]


def test_no_word_is_left_alone_on_the_last_line():
    assert wrap("Play Okiya and IKI", STYLE, COLUMN) == ["Play Okiya and", "IKI"]
    assert clip("Play Okiya and IKI", STYLE, COLUMN, 3) == ["Play Okiya", "and IKI"]


def test_a_french_colon_stays_with_its_word():
    assert wrap("Places occupées\u00a0: 2", STYLE, COLUMN) == ["Places", "occupées\u00a0: 2"]


@pytest.mark.parametrize("details", range(9))
def test_however_many_words_there_are_they_stay_in_their_column(monkeypatch, details):
    monkeypatch.setattr(drawing, "outline", drawn := mock.Mock(return_value=""))
    monkeypatch.setattr("resvg_py.svg_to_bytes", mock.Mock())
    long = "Une disposition équitable pour les deux côtés du jardin"
    words = drawing.Words("Okiya", long, long, (long,) * details)
    drawing.png("", words, words)
    _club, *lines = (call.args for call in drawn.call_args_list)
    for _line, style, _left, baseline in lines:
        assert drawing.TOP <= baseline - style.size * 0.9 < baseline <= drawing.BOTTOM


def test_markup_is_drawn_as_letters():
    drawn = outline("<image/>", STYLE, 0, 0)
    assert (drawn.count("<path"), "image" in drawn) == (8, False)
