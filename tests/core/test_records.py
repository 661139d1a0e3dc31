"""Writing and reading records, and refusing wrong ones."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tablee
from tablee.core.errors import InvalidRecord
from tablee.core.languages import translate
from tablee.core.records import MAX_RECORD_BYTES, MAX_RECORD_MOVES, read_record
from tests.support.games.records import reference_record

CITIES = reference_record("lost-cities-default")
SPLICERS = reference_record("time-splicers-3-players")
UNFINISHED = CITIES | {"moves": CITIES["moves"][:10], "scores": None, "winners": None}


def test_a_written_record_has_every_option():
    record = tablee.replay(CITIES).record()
    assert record["rules_version"] == 1
    assert record["options"] == {
        "rules": "one-to-ten",
        "expeditions": 5,
        "rounds": 1,
        "take_back": False,
    }


def test_the_result_is_optional_and_unknown_keys_are_ignored():
    bare = {key: CITIES[key] for key in ("format", "game", "shuffles", "moves")}
    assert tablee.replay(bare | {"comment": {"any": ["thing"]}}).scores() == [61, 115]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3, "moves": 0}, "format 3"),
        ({"rules_version": 2}, "rules version 2"),
        ({"game": "chess"}, "lost-cities, schotten-totten, time-splicers"),
        ({"options": {"rounds": 2}}, "1, 3"),
        ({"options": {"self": 2}}, "no option “self”"),
        ({"moves": "play"}, "moves"),
        ({"moves": [CITIES["moves"][0], "fly"]}, r"Move 2 \(“fly”\)"),
        ({"moves": [*CITIES["moves"], "play R5 draw deck"]}, "Move 99.*over"),
        ({"moves": ["end"] * (MAX_RECORD_MOVES + 1)}, "more than 50000"),
        ({"shuffles": [[]] * 1_000_000}, "more than 50000 shuffles"),
        ({"left": [{}] * 20_000}, "more departures than players"),
        ({"shuffles": []}, "lacks shuffle 1"),
        ({"shuffles": [["R5", *CITIES["shuffles"][0]]]}, "extra: R5"),
        ({"scores": [61, 114]}, r"lead to \[61, 115\]"),
        ({"winners": [0]}, r"lead to \[1\]"),
        ({"winners": []}, r"lead to \[1\]"),
        ({"left": [{"seat": 2, "ply": 98, "reason": "time"}]}, "Seat 2"),
        ({"left": [{"seat": 0, "ply": 99, "reason": "time"}]}, "ply 99"),
        ({"left": [{"seat": 0, "ply": 3, "reason": "bored"}]}, "reason"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(tablee.InvalidRecord, match=cause):
        tablee.replay(CITIES | change)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (CITIES | {"left": [{"seat": 0, "reason": "time"}]}, "« left[0].ply » manque"),
        ({"format": 1}, "« game » manque"),
        (CITIES | {"moves": ["end", 7]}, "« moves[1] » a une valeur incorrecte"),
    ],
)
def test_a_misshapen_record_is_refused_in_french_too(record, cause):
    with pytest.raises(tablee.InvalidRecord) as refusal:
        tablee.replay(record)
    assert cause in translate(refusal.value.text, "fr").replace("\xa0", " ")


def test_a_record_may_not_lean_on_a_random_generator():
    with pytest.raises(tablee.InvalidRecord, match="lacks shuffle 2"):
        tablee.replay(SPLICERS | {"shuffles": SPLICERS["shuffles"][:1]})


def test_with_two_players_the_one_who_stays_wins():
    for seat in (0, 1):
        left = [{"seat": seat, "ply": 10, "reason": "resign"}]
        state = tablee.replay(UNFINISHED | {"left": left})
        assert (state.winners, state.legal_moves()) == ([1 - seat], [])
        assert state.record()["left"] == left


def test_a_seat_that_left_does_not_win_even_by_reaching_the_goal():
    left = [{"seat": 1, "ply": 40, "reason": "time"}]
    state = tablee.replay(SPLICERS | {"left": left, "winners": None})
    assert (state.scores(), state.winners) == ([4, 7, 5], [2])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "cp1252"]
    + [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")],
)
def test_a_record_loads_however_it_was_saved(encoding, line_end):
    record = CITIES | {"note": "Zoé"}
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", line_end)
    assert read_record(text.encode(encoding)) == record


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_long_file(encoding):
    record = {"note": "a " * 500_000, "names": ["Zoé"]}
    assert read_record(json.dumps(record, ensure_ascii=False).encode(encoding)) == record


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b'{\n"format": 1,\n"game"}', "line 3"),
        ('{"note": "Zoé"}'.encode("utf-8-sig") + b"\xe9", "encoding is damaged"),
        ("{}".encode("utf-16") + b"\n", "encoding is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"[]", "one JSON object"),
        (b"[" * 500_000, "nested"),
        (b"1" * 5_000, "huge number"),
        (b" " * (MAX_RECORD_BYTES + 1), "4 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_is_refused(data, cause):
    with pytest.raises(tablee.InvalidRecord, match=cause):
        read_record(data)


ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=12)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["seat", "ply", "players"]) | ANY_TEXT, inner, max_size=3)
    ),
    max_leaves=6,
)


def replays_or_is_refused_in_one_line(data):
    try:
        return tablee.replay(read_record(data)).ply >= 0
    except tablee.InvalidRecord as error:
        return len(str(error).encode().splitlines()) == 1


@settings(max_examples=400)
@given(st.sampled_from([UNFINISHED, SPLICERS]), st.sampled_from([*CITIES, "left"]), ANY_JSON)
def test_any_value_in_any_field_gives_a_game_or_a_refusal(record, key, value):
    assert replays_or_is_refused_in_one_line(json.dumps(record | {key: value}).encode())


@settings(max_examples=200)
@given(st.binary(max_size=8), st.integers(0, 600))
def test_any_damage_to_a_file_gives_a_game_or_a_refusal(damage, place):
    data = json.dumps(UNFINISHED).encode()
    assert replays_or_is_refused_in_one_line(data[:place] + damage + data[place + len(damage) :])


@pytest.mark.parametrize("padding", ["\x1a", "\0", "\0" * 8, "\x1a" + "\0" * 500])
@pytest.mark.parametrize("name", ["Ana", "Zoé", "Chloé", "« Zoé\xa0»"])
@pytest.mark.parametrize(
    "encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]
)
def test_padding_at_the_end_is_ignored(encoding, name, padding):
    assert read_record(f'{{"names": ["{name}"]}}{padding}'.encode(encoding)) == {"names": [name]}


@pytest.mark.parametrize("name", ["Zoé", "Œdipe", "Jo’s", "Иван", "李明", "😀"])
def test_utf_8_with_a_stray_byte_is_not_read_as_windows_1252(name):
    with pytest.raises(InvalidRecord, match="encoding is damaged"):
        read_record(f'{{"names": ["{name}"], "note": "'.encode() + b'\xe9"}')
