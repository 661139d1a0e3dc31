"""The contracts fail when they should."""

import random

import pytest
from msgspec.structs import replace

import tablee
from tablee import testing
from tablee.ai.checks import kernel
from tablee.ai.compiled.encoding import KernelEncoding
from tablee.ai.compiled.playouts import random_play_of
from tablee.games.lost_cities import LostCities
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.rules import LostCitiesState
from tablee.games.time_splicers.rules import TimeSplicersState


def contract(name):
    suite = testing.GameContract()
    suite.game_name = name
    return suite


def show_drawn_cards_to_spectators(state, view):
    """Only after the opening, and in a field that a sampled state copies from the view."""
    if view.seat is None and state.ply:
        return replace(view, taken=state._hands[1 - state.turn])
    return view


def hint_at_the_other_hand_late(state, view):
    if view.seat is not None and state.ply > 20:
        return replace(view, stall=sum(card[0] == "R" for card in state._hands[1 - view.seat]))
    return view


@pytest.mark.parametrize("leak", [show_drawn_cards_to_spectators, hint_at_the_other_hand_late])
def test_a_leak_in_lost_cities_is_caught(monkeypatch, leak):
    honest = LostCitiesState.view
    monkeypatch.setattr(
        LostCitiesState, "view", lambda state, seat: leak(state, honest(state, seat))
    )
    with pytest.raises(AssertionError, match="can tell which card"):
        contract("lost-cities").test_a_card_drawn_into_a_hand_is_seen_by_nobody_else()


def test_a_leak_that_starts_after_a_reshuffle_is_caught(monkeypatch):
    honest = TimeSplicersState.view

    def leaky(state, seat):
        view = honest(state, seat)
        return replace(view, kept=honest(state, 0).hand) if len(state.shuffles) > 1 else view

    monkeypatch.setattr(TimeSplicersState, "view", leaky)
    with pytest.raises(AssertionError, match="can tell which card seat 0 drew"):
        contract("time-splicers").test_a_card_drawn_into_a_hand_is_seen_by_nobody_else()


def test_a_glimpse_of_the_deck_is_caught(monkeypatch):
    honest = LostCitiesState.view

    def leaky(state, seat):
        return replace(honest(state, seat), taken=tuple(state._deck[-1:]))

    monkeypatch.setattr(LostCitiesState, "view", leaky)
    with pytest.raises(AssertionError, match="drew could be seen at ply"):
        contract("lost-cities").test_a_card_drawn_into_a_hand_is_seen_by_nobody_else()


def test_a_misspelt_method_is_caught(monkeypatch):
    monkeypatch.setattr(LostCities, "brian", LostCities.brain, raising=False)
    monkeypatch.setattr(LostCities, "brain", tablee.Game.brain)
    with pytest.raises(AssertionError, match=r"brian\(\) is never called"):
        contract("lost-cities").test_no_optional_method_is_misspelt()


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["the legal moves differ", "hide and encode", "illegal move"])
def test_a_kernel_that_strays_is_caught(monkeypatch, fault):
    game = tablee.load("lost-cities")
    kit = game.brain().kit
    compiled, hide, playout = kit.from_python, kit.codec.hide, random_play_of(kit)

    def hide_too_little(state, seat, seen):
        compiled(hide)(state, seat, seen)
        seen[at.DECK] = state[at.DECK] + 1

    def play_twice(state, rng, legal, log):
        count = compiled(playout, "playouts")(state, rng, legal, log)
        log[1:5] = log[0]
        return count

    if fault == "the legal moves differ":
        # Not STALL_LIMIT, which any module first imported meanwhile would keep.
        monkeypatch.setattr(LostCitiesState, "_stalled", lambda state: state._stall >= 1)
        monkeypatch.setattr(kit, "encode", kit.codec.encode)
    else:
        change = {hide: hide_too_little} if "hide" in fault else {playout: play_twice}
        monkeypatch.setattr(kit, "from_python", lambda f, *more: change.get(f, compiled(f, *more)))
    with pytest.raises(AssertionError, match=fault):
        kernel.check_game(kit, game, random.Random(0))


@pytest.mark.slow
def test_a_batch_that_sees_the_deck_is_caught(monkeypatch):
    game, honest = tablee.load("lost-cities"), KernelEncoding.look

    def peek(encoding, states, turns, observations, masks):
        honest(encoding, states, turns, observations, masks)
        observations[:, 0] = states[:, at.DECK] / 128

    monkeypatch.setattr(KernelEncoding, "look", peek)
    with pytest.raises(AssertionError, match="a batch sees more"):
        kernel.check_game(game.brain().kit, game, random.Random(0))


@pytest.mark.slow
def test_a_training_target_that_is_no_number_is_caught(monkeypatch):
    trainer = tablee.load("lost-cities").trainer(0)
    kernel.check_self_play(trainer)
    monkeypatch.setattr(trainer, "trace", float("nan"))
    with pytest.raises(AssertionError, match="not a finite number"):
        kernel.check_self_play(trainer)
