"""One match with `play`, and a second look at it with `rerun`."""

import os
import pty
import signal

import pytest

DICE = ("dice", "house:optimal", "house:hold-17")
ROLLER = "while read -r verb rest; do [ $verb = TURN ] && echo ROLL; done"


def in_terminal(formic, *args, interrupt_at=None):
    """Returns the exit status and all that reached the terminal."""
    screen, terminal = pty.openpty()
    process = formic.start(*args, stdout=terminal, stderr=terminal, env={**formic.env, "TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as reader, pytest.raises(OSError):
        while True:
            shown += reader.read(65536)
            if interrupt_at and interrupt_at in shown:
                process.send_signal(signal.SIGINT)
                interrupt_at = None
    return process.wait(), shown.decode()


def test_a_stored_seed_replays_its_match(formic):
    first = formic.json("play", *DICE)
    again = formic.json("play", *DICE, "--seed", first["seed"])
    assert [seat["bot"] for seat in first["seats"]] == ["optimal", "hold-17"]
    assert again["seats"] == first["seats"]
    assert [match["id"] for match in formic.json("matches")] == [again["id"], first["id"]]


def test_a_pipe_gets_the_final_board_and_the_forfeit(formic):
    shown = formic.run("play", "dice", "chatty=echo thinking; sleep 60", "house:hold-17").stdout
    assert "first to 50" in shown and "illegal" in shown and "thinking" in shown
    assert "\x1b" not in shown


def test_a_terminal_gets_every_step_and_is_restored(formic):
    status, shown = in_terminal(formic, "play", *DICE, "--seed", 1, "--speed", 30, "--set", "target=10")
    moves = sum(seat["moves"] for seat in formic.json("matches")[0]["seats"])
    during, after = shown.split("\x1b[?1049l")
    assert status == 0
    assert during.count("first to 10") > moves
    assert "first to 10" in after and "Match 1" in after


def test_a_slow_match_is_drawn_while_it_is_played(formic):
    status, shown = in_terminal(formic, "play", "dice", "slow=sleep 60", "house:hold-17", "--turn-ms", 60000,
                                interrupt_at=b"first to 50")
    assert status == 1
    assert "interrupted" in shown.split("\x1b[?1049l")[1]
    assert formic.json("matches") == []


def test_a_tournament_shows_its_progress_in_a_terminal(formic):
    status, shown = in_terminal(formic, "tournament", *DICE, "--games", 10**8, interrupt_at=b"ETA")
    assert status == 1
    assert "/100000000 matches" in shown and "formic resume dice-1" in shown


@pytest.mark.parametrize("bots", [1, 2, 4])
def test_colony_seats_as_many_bots_as_are_named(formic, bots):
    match = formic.json("play", "colony", *["house:forager"] * bots, "--set", "rounds=10")
    assert [seat["bot"] for seat in match["seats"]] == ["forager", "forager-2", "forager-3", "forager-4"][:bots]


def test_rerun_finds_no_difference_in_the_same_bot(formic):
    match = formic.json("play", "colony", "house:forager", "house:random", "--set", "rounds=20", "--turn-ms", 20000)
    report = formic.json("rerun", match["id"], "--seat", 1, "house:random")
    assert (report["agreed"], report["difference"]) == (20, None)


def test_rerun_feeds_the_exact_input(formic):
    match = formic.json("play", "dice", "house:hold-17", f"roller={ROLLER}")
    copier = 'while IFS= read -r line; do echo "$line" >> fed; case $line in TURN*) echo ROLL; esac; done'
    assert formic.json("rerun", match["id"], "--seat", 1, f"copier={copier}")["difference"] is None
    fed = (formic.folder / "fed").read_text()
    sent = formic.run("log", match["id"], "--seat", 1, "--input").stdout
    assert sent.startswith(fed) and fed.count("TURN") == sent.count("TURN")


def test_rerun_shows_the_first_difference(formic):
    formic.run("play", *DICE)
    saver = "saver=echo why >&2; " + ROLLER.replace("ROLL", "SAVE")
    report = formic.json("rerun", 1, "--seat", 0, saver)
    assert report["agreed"] == 0 and report["stderr"] == "why\n"
    assert report["difference"]["input"].startswith("TURN 0 0")
    assert [report["difference"][when]["text"] for when in ("then", "now")] == ["ROLL", "SAVE"]
    assert "SAVE" in formic.run("rerun", 1, "--seat", 0, saver).stdout
    assert formic.json("rerun", 1, "--seat", 0, "quitter=exit 3")["difference"]["now"]["status"] == "crash"


def test_rerun_tells_a_mended_forfeit_from_a_repeated_one(formic):
    formic.run("play", "dice", "broken=exit 3", "house:hold-17")
    assert "the same forfeit: crash" in formic.run("rerun", 1, "--seat", 0, "broken=exit 3").stdout
    assert formic.json("rerun", 1, "--seat", 0, "house:hold-17")["difference"]["then"]["status"] == "crash"


def test_rerun_names_what_is_missing(formic):
    formic.run("play", *DICE)
    assert "no match 7" in formic.run("rerun", 7, "--seat", 0, "house:optimal", status=1).stderr
    assert "seats 0 to 1" in formic.run("rerun", 1, "--seat", 2, "house:optimal", status=2).stderr
