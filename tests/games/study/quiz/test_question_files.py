from io import BytesIO

import pytest

from games.study.quiz.importing import importer, table
from games.study.quiz.importing.errors import BadFile

HEADER = "category,question,correct,wrong1,wrong2,wrong3,explanation"
ROW = "Tea,Which?,Sencha,Oak,Elm,Ash,Green"
CELLS = dict(zip(HEADER.split(","), ROW.split(","), strict=True))
PLAIN = f"{HEADER}\n{ROW}\n"


def entries(content):
    content = content.encode() if isinstance(content, str) else content
    return importer.checked(table.read(BytesIO(content)).rows)


@pytest.mark.parametrize(
    "text",
    [
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", ",,,\n", "\n\n,,\n")),
        "sep=~\n" + PLAIN.replace(",", "~"),
        'Our "best, question list;\n,,\n' + PLAIN,
        f"{HEADER.upper().replace('WRONG', 'Wrong ')}\n{ROW}",
        "\n".join(",".join(reversed(line.split(","))) for line in (HEADER, ROW)),
        f",{HEADER},author\n1,{ROW},me\n,{HEADER},author",
    ],
)
def test_any_layout_reads_the_same(text):
    assert [row.cells for row in table.read(BytesIO(text.encode())).rows] == [CELLS]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *(("Bashō’s 茶", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
        *(
            (words, encoding)
            for encoding in ("cp1252", "mac_roman")
            for words in ("A café", "It’s “green”", "Grüße", "80 °C", "Edo – Kyoto", "£5")
        ),
        ("江戸の将軍はだれですか", "cp932"),
        ("What is 江戸?", "cp932"),
    ],
)
def test_any_usual_encoding_is_read(words, encoding, end):
    [entry] = entries(PLAIN.replace("Which?", words).replace("\n", end).encode(encoding))
    assert entry.question.question == words


@pytest.mark.parametrize(
    "words",
    [
        "España".encode("mac_roman"),
        "Dušan".encode("cp1252"),
        "Какой чай".encode("cp1251"),
        "什么是茶".encode("gbk"),
        "café".encode("cp850"),
        "café ".encode() + "café".encode("cp1252"),
    ],
)
def test_an_encoding_that_cannot_be_told_is_refused(words):
    with pytest.raises(BadFile, match=r"Line 2: .*encoding.*UTF-8"):
        entries(PLAIN.encode().replace(b"Which?", words))


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Tea,Why?,a,b,c", "Nothing is given for wrong3"),
        ("Tea,Why?,a,b,c,A", "must all differ"),
        ("Tea,Why, then?,a,b,c,d,e", "no heading"),
        ('Tea,"Why?,a,b,c,d\nmore', "quotation mark"),
        (f"Tea,Why?,{'a' * 201},b,c,d", "“correct” is longer than 200"),
        ("Tea,Why\x01?,a,b,c,d", "control character"),
        ("iki RULES,Why?,a,b,c,d", "The site makes"),
        ("tea,two lines?,b,a,c,d", "Line 4 has the same question"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, said):
    with pytest.raises(BadFile, match=f"^Line 6: .*{said}"):
        entries(f'Title\r\n{HEADER}\r\n\r\nTea,"Two\r\nlines?",a,b,c,d\r\n{row}\r\n')


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "No header"),
        (ROW, "No header"),
        (HEADER, "no questions"),
        (PLAIN.replace("wrong2", "other"), "Line 1: The header lacks wrong2"),
        (PLAIN.replace("explanation", "Correct"), "repeats correct"),
        (b"PK\x03\x04\x14\0", r"workbook \(.xlsx"),
        (PLAIN.encode("utf-16")[:-1], "damaged"),
        (PLAIN + " " * 2 * 1024 * 1024, "larger than 2 MB"),
        (PLAIN + f"{ROW}\n" * 5000, "more than 5000 rows"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(content, said):
    with pytest.raises(BadFile, match=said):
        entries(content)
