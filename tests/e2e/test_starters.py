"""Every starter kit, from `new` to the leaderboard. All commands share a data folder, so each kit is built once."""

from pathlib import Path

import pytest
from conftest import eventually

KITS = sorted((kit.parent.name, kit.name) for kit in (Path(__file__).parents[2] / "bots/starters").glob("*/*")
              if kit.parent.name != "referee")

# A house bot that a game's kits must beat, and over how many matches.
SPARRING = {"dice": ("never-save", 100), "colony": ("random", 2), "ants": ("random", 2), "flag": ("right-turner", 6)}


@pytest.mark.parametrize("game, language", KITS)
def test_kit(formic, serve, game, language):
    formic.run("new", game, language, "kit")
    report = formic.json("check", game, "kit", "--seed", 1, "--turn-ms", 2000)
    assert report["passed"] and report["build"]["log"] == "", report

    arena = f'[[arena]]\ngame = "{game}"\nquota = 2\nturn_ms = 2000\n'
    if game in SPARRING:
        opponent, games = SPARRING[game]
        arena += f'house = ["{opponent}"]\n'
        board = formic.json("tournament", game, "kit", f"house:{opponent}", "--games", games, "--seed", 1, "--jobs", 1,
                            "--turn-ms", 2000)
        assert {row["bot"]: row["win_rate"] for row in board["standings"]}["kit"] > 0.55

    server = serve(arena)
    server.run("submit", "kit", "--arena", game, token=server.invite("ada"))
    eventually(lambda: server.standings(game).get("kit", {}).get("matches"), seconds=300)
    assert len(list(formic.data.glob("bots/builds/*"))) <= 1
