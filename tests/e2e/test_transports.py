"""Typed commands over stdio and local TCP, fresh and reused."""

from pathlib import Path

import pytest

BOTS = Path(__file__).parent / "bots"
PYTHON = f"python3 -S '{BOTS}/either_game.py'"
PERL = f"perl '{BOTS}/either_game.pl'"
ROLLER = 'while read -r verb rest; do case $verb in TURN) echo ROLL;; WIN|DEF) {at_end};; esac; done'


def statuses(formic):
    return {seat["status"] for match in formic.json("matches", "--limit", 0) for seat in match["seats"]}


@pytest.mark.parametrize("game", ["dice", "colony"])
def test_python_and_perl_play_a_round_robin_over_stdio_and_tcp(formic, game):
    bots = [f"py={PYTHON}", f"pl={PERL}", f"py-tcp={PYTHON} {{host}} {{port}}", f"pl-tcp={PERL} {{host}} {{port}}"]
    board = formic.json("tournament", game, *bots, "--games", 2, "--seed", 1, "--turn-ms", 2000)
    assert board["matches"] == 12
    assert all(row["matches"] == 6 and row["moves_per_turn"] > 1 for row in board["standings"])
    assert statuses(formic) == {"ok"}


def test_a_bot_is_sent_the_same_lines_over_either_transport_and_the_log_has_them(formic):
    match = formic.json("play", "colony", f"a=tee seen | {PYTHON}", "house:forager", "--seed", 5, "--turn-ms", 2000)
    over_tcp = formic.json(
        "play", "colony", f"a={PYTHON} {{host}} {{port}}", "house:forager", "--seed", 5, "--turn-ms", 2000)
    for played in (match, over_tcp):
        assert formic.run("log", played["id"], "--seat", 0, "--input").stdout == (formic.folder / "seen").read_text()


@pytest.mark.parametrize("flags, starts", [([], 10), (["--reuse"], 2)])
def test_reuse_keeps_one_process_for_each_half_of_a_mirrored_pair(formic, flags, starts):
    bot = "a=echo >> starts; " + ROLLER.format(at_end=":")
    formic.run("tournament", "dice", bot, "house:hold-10", "--games", 10, "--jobs", 1, *flags)
    assert len((formic.folder / "starts").read_text()) == starts


@pytest.mark.parametrize("at_end", ["exit", "echo good game"])
def test_a_reused_process_that_exits_or_has_a_last_word_is_replaced_at_no_cost(formic, at_end):
    formic.run("tournament", "dice", "a=" + ROLLER.format(at_end=at_end), "house:hold-10", "--games", 40, "--reuse")
    assert statuses(formic) == {"ok"}


def test_a_reused_tcp_bot_connects_again_for_each_match(formic):
    bot = f"a=echo >> starts; while {PERL} {{host}} {{port}}; do :; done"
    formic.run("tournament", "dice", bot, "house:hold-10", "--games", 8, "--jobs", 1, "--reuse")
    assert statuses(formic) == {"ok"}
    assert len((formic.folder / "starts").read_text()) == 2
