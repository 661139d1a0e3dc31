"""`tablee score`, on files as people type and save them."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablee.games.lost_cities.cards import RULE_SETS
from tablee.games.lost_cities.score_sheet.reader import MAX_SHEET_BYTES, read_sheet
from tablee.games.lost_cities.score_sheet.words import InvalidSheet
from tests.support.commands import assert_refused, tablee_command

SAMPLES = Path(__file__).parent / "scorepads"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def read(text, rules="one-to-ten"):
    return read_sheet(text if isinstance(text, bytes) else text.encode(), RULE_SETS[rules])


def total(text, rules="one-to-ten"):
    rounds = read(text, rules).values()
    return sum(RULE_SETS[rules].score(column) for each in rounds for column in each.values())


def cards(text):
    return " ".join(card for column in read(text)[1].values() for card in column)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "total" in EXPECTED[name]])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_samples_add_up(name, rules):
    assert total((SAMPLES / name).read_bytes(), rules) == EXPECTED[name]["total"][rules]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("twice.txt", "Line 1: there is only one red 5"),
        ("four-wagers.txt", "Line 2: a colour has only three wagers"),
        ("eleven.txt", "Line 1: there is no 11"),
        ("unknown-colour.txt", "Line 2: “Orange” is not a colour"),
    ],
)
def test_samples_are_refused(name, cause):
    with pytest.raises(InvalidSheet, match=cause):
        read((SAMPLES / name).read_bytes())


def test_wagers_count_towards_the_bonus():
    assert total("Red: x x x 2 3 4 5 6", "two-to-ten") == 20


@pytest.mark.parametrize(
    "text",
    [
        "Yellow: 5 8 10; Red: x x 3",
        "y 5 8 10\nr w w 3",
        "J : 5/8/10\nR : p, p, 3",
        "5y 8y 10y rxx r3",
        "- **Yellow**: 5-8-10\n- **Red**: X-X-3\n",
        "1. Yellow: 5, 8 and 10 = 3\n2. Red: 2 wagers, 3 = -51\nTotal: -48",
        "Les jaunes : cinq, huit et dix\nBleu : aucune\nL’Asie : deux paris, trois",
        "Yellow\n5\n8\n10\n\nRed\n×\n×\n3",
        "Yellow: 5, 8,\n10\nBlue: 0\nGreen: -\nRed: xx 3  # ouch, 2 wagers",
        "Ada v Bo, 24/12/2025 20:30\nGame 2\n\nYellow 05 08 10\nRed\u00a0x\u00a0x\u00a0３",
        "Red x\nYellow 10\nRed 3 x\nYellow 8 5",
        'sep=;\nCouleur;Cartes;Score\nJaune;"5 8 10";3\nRouge;"x x 3";-51\nTotal;;-48',
        ",Colour,Cards,,\n0,Yellow,5.0,8.0,10.0\n1,Red,x,x,3.0\n2,Blue,NaN,NaN,NaN",
        "Colour\tWagers\tCards\nYellow\t0\t5 8 10\nRed\t2\t3",
        "Cards,Colour\n5 8 10,Yellow\nx x 3,Red",
        ",,Cards,Colour,Status\n10,8,5,Yellow,checked\n3,x,x,Red,not sure",
        "Yellow,Blue,Red\n5,,x\n8,,x\n10,,3",
        "| Colour | Cards |\n|---|---|\n| Yellow | 5 8 10 |\n| Red | x x 3 |",
        '{"yellow": [5, 8, 10], "red": ["x", "x", 3]}',
    ],
)
def test_other_ways_to_write_the_same_cards(text):
    assert cards(text) == "Y5 Y8 Y10 Rx Rx R3"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    assert cards("Océanie : 4\r\nAmériques : pari".encode(encoding)) == "B4 Gx"
    assert cards("Rouge ×× 5".encode(encoding)) == "Rx Rx R5"
    assert cards("Bleu\xa0: 4".encode(encoding)) == "B4"


@pytest.mark.parametrize(
    "text",
    [
        "Round 1\nRed 5 8 10\nRound 2\nRed 5 8 10\n\n## Round 3\nWhite x",
        "1re manche : rouge 5 8 10\n2e manche : rouge 5 8 10\nManche n° 3\nblanc pari",
        "Round,Colour,Cards\n1,Red,5,8,10\n2,Red,5,8,10\n3,White,x",
    ],
)
def test_rounds_add_up(text):
    assert list(read(text)) == [1, 2, 3]
    assert total(text) == 3 + 3 - 40


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column"),
        ("Shopping list\neggs", "no column"),
        (b"PK\3\4\x14\0", "save it as a text or CSV file"),
        ("Océanie : 4\n".encode("utf-8-sig") + b"# Zo\xe9", "encoding is damaged"),
        ("Rouge × 5\n".encode() + b"# Zo\xe9\n", "encoding is damaged"),
        ("Red 5\r\n".encode("utf-16") + b"Blue 3 4\r\n", "encoding is damaged"),
        ("Red 5\r\n".encode("utf-16") + b"b3\r\n", "encoding is damaged"),
        ("Bleu 3\n2ème manche\nBleu 4\n".encode() + b"# Zo\xe9\n", "encoding is damaged"),
        ("Bleu 3\n2Ã¨me manche\nBleu 4\n", "Line 2: “2Ã¨me manche”"),
        ("x" * (MAX_SHEET_BYTES + 1), "larger than 100 kB"),
        ("Yelow: 5 8\nRed 2", "Line 1: “Yelow” is not a colour"),
        ("Red 2\nOrange wager", "Line 2: “Orange” is not a colour"),
        ("Red 2\nOrange: 11", "Line 2: “Orange” is not a colour"),
        ("Red: 2 king", "“king” is not a card"),
        ("Red: 2 3\n7", "Line 2: 7 has no colour"),
        ("Colour,Cards\nRed,2,#N/A", "Line 2: #N/A is a spreadsheet’s error"),
        ("Red: 0 3", "there is no 0"),
        ("Red: 2 -5", "there is no -5"),
        ("Red: " + "9" * 5000, "there is no 999"),
        ("Red: 2-6", "two cards or a run"),
        ("Red: x2 5", "write an x for each wager"),
        ("Red: 1 wager 5", "write x or x 1"),
        ("Red: 5.8", "one number or two"),
        ("Y 5 8 W 3 4", "a wager or a colour"),
        ("Colour,2,3,4\nRed,x,,x", "Line 1"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_wrong_or_unclear_is_refused(text, cause):
    with pytest.raises(InvalidSheet, match=cause):
        read(text)


def test_a_count_of_wagers_in_full_width_digits_is_not_a_card():
    assert cards("Colour,Wagers,Cards\nBlue,１,４ ５") == "Bx B4 B5"


def test_the_boxed_game_has_no_one():
    with pytest.raises(InvalidSheet, match="Line 1: there is no 1 under two-to-ten"):
        read("Red: 1 2", "two-to-ten")


PIECES = [*'\n\r\t\0 ,;:|"-.=#xwp0159²٣', "10", "Red", "bleu", "Colour", "Wagers", "Round", "Score"]


@settings(max_examples=400)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_input_is_read_or_refused_in_one_line(text):
    try:
        rounds = read(text)
    except InvalidSheet as error:
        assert str(error).isprintable()
        return
    for columns in rounds.values():
        for column in columns.values():
            numbers = [card for card in column if card[1] != "x"]
            assert len(set(numbers)) == len(numbers) >= len(column) - 3


@given(
    st.lists(st.integers(0, 12), unique=True),
    st.sampled_from(["Green", "VERT :", "g:", "Amériques"]),
    st.sampled_from([" ", ",", ", ", ";", "\t", " | ", "/", " + "]),
    st.sampled_from(["x", "X", "×"]),
)
def test_any_column_reads_back(picks, label, separator, wager):
    faces = [RULE_SETS["one-to-ten"].faces[pick] for pick in picks]
    text = separator.join([label, *(face.replace("x", wager) for face in faces)])
    assert sorted(cards(text).split()) == sorted(f"G{face}" for face in faces)


def test_the_command_reads_standard_input_and_gives_json():
    result = tablee_command("score", "-", "--rules", "two-to-ten", "--json", input="Red: x 5\n")
    assert json.loads(result.stdout) == {
        "rules": "two-to-ten",
        "total": -30,
        "columns": [{"round": 1, "colour": "R", "cards": ["Rx", "R5"], "score": -30}],
    }


def test_the_command_prints_each_column():
    lines = tablee_command("score", SAMPLES / "plain.txt").stdout.splitlines()
    assert lines[0].split() == ["Yellow", "3", "5", "8", "10"]
    assert lines[-1].split()[:2] == ["Total", "-2"]


def test_the_command_refuses_in_one_line():
    assert_refused(tablee_command("score", SAMPLES / "twice.txt"), "only one red 5")
    assert_refused(tablee_command("score", "-", "--rules", "boxed", input=""), "two-to-ten")
