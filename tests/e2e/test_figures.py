"""The games' known figures come out through real processes, and colony rewards skill. Seeds are fixed."""

import math
import statistics
from pathlib import Path

import pytest

MEADOW = Path(__file__).parents[2] / "maps/colony/meadow.map"
DICE_MATCHES = 3000


def play(formic, game, bots, matches, *options):
    """Returns the matches of a tournament between house bots, in which nobody may forfeit."""
    formic.run("tournament", game, *(f"house:{bot}" for bot in bots), "--games", matches, "--seed", 1,
               "--turn-ms", 10000, *options)
    played = formic.json("matches", "--limit", 0)
    assert len(played) == matches
    assert {seat["status"] for match in played for seat in match["seats"]} == {"ok"}
    return played


def winners(match):
    return [seat["bot"].removeprefix("house:") for seat in match["seats"] if seat["rank"] == 1]


def share_won(matches, bot):
    return statistics.mean(winners(match) == [bot] for match in matches)


def within_sampling_error(rate, samples):
    return pytest.approx(rate, abs=3 * math.sqrt(rate * (1 - rate) / samples))


@pytest.mark.parametrize("bot, rival, rate", [
    ("optimal", "hold-17", 0.528),
    ("optimal", "hold-15", 0.559),
    ("optimal", "never-save", 0.697),
    ("hold-17", "hold-15", 0.537),
])
def test_dice_win_rates(formic, bot, rival, rate):
    matches = play(formic, "dice", [bot, rival], DICE_MATCHES)
    assert share_won(matches, bot) == within_sampling_error(rate, DICE_MATCHES)


def test_optimal_dice_against_itself(formic):
    matches = play(formic, "dice", ["optimal", "optimal"], 2 * DICE_MATCHES)
    # Between equal bots, the two halves of a mirrored pair are one match.
    starter_wins = statistics.mean(match["seats"][0]["rank"] == 1 for match in matches)
    assert starter_wins == within_sampling_error(0.537937, DICE_MATCHES)
    turns = statistics.mean(seat["turns"] for match in matches for seat in match["seats"])
    assert turns == pytest.approx(5.9, abs=0.2)


@pytest.mark.parametrize("bot, rounds, margin", [
    ("forager", 14.5, 1),
    ("forager-compass", 14, 1),
    ("forager-blind", 40, 3),
])
def test_rounds_to_deliver_five_fruit_on_the_meadow(formic, bot, rounds, margin):
    rules = ["--map", MEADOW, "--set", "target=5", "--set", "regrow=0", "--set", "puddles=0"]
    matches = play(formic, "colony", [bot], 200, *rules)
    assert statistics.median(match["seats"][0]["turns"] for match in matches) == pytest.approx(rounds, abs=margin)


@pytest.mark.parametrize("stronger, weaker", [("strategist", "forager"), ("forager", "random")])
def test_colony_rewards_skill(formic, stronger, weaker):
    assert share_won(play(formic, "colony", [stronger, weaker], 40), stronger) >= 0.85


def test_foragers_seldom_draw(formic):
    matches = play(formic, "colony", ["forager", "forager"], 400)
    assert statistics.mean(len(winners(match)) == 2 for match in matches) < 0.1
