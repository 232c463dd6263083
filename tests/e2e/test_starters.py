"""Every starter kit, from `new` on."""

from pathlib import Path

import pytest

KITS = sorted((kit.parent.name, kit.name) for kit in (Path(__file__).parents[2] / "bots/starters").glob("*/*"))

# Matches that a kit must win most of, against a house bot.
SPARRING = {"dice": ("house:never-save", 100), "colony": ("house:random", 2)}


@pytest.mark.parametrize("game, language", KITS)
def test_kit(formic, game, language):
    formic.run("new", game, language, "kit")
    report = formic.json("check", game, "kit", "--seed", 1, "--turn-ms", 2000)
    assert report["passed"] and report["build"]["log"] == "", report
    if game in SPARRING:
        opponent, games = SPARRING[game]
        board = formic.json("tournament", game, "kit", opponent, "--games", games, "--seed", 1, "--jobs", 1,
                            "--turn-ms", 2000)
        assert {row["bot"]: row["win_rate"] for row in board["standings"]}["kit"] > 0.55
