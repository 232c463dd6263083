"""Bots that come to an arena's TCP port."""

import socket
import subprocess

import pytest
from conftest import eventually
from server import DICE_ARENA, Server
from test_transports import PERL, PYTHON

NO_HOUSE = '[[arena]]\ngame = "dice"\nguests = true\nhouse = []\nturn_ms = 60000\n'


def send(lines, text):
    print(text, file=lines, flush=True)


@pytest.mark.parametrize("game", ["dice", "colony"])
def test_python_and_perl_play_the_arenas_own_bots_from_outside(formic, game):
    house = "hold-17" if game == "dice" else "random"
    server = Server(formic, f'[[arena]]\ngame = "{game}"\nguests = true\nhouse = ["{house}"]\nturn_ms = 5000\n')
    for command in (PYTHON, PERL):
        subprocess.run(f"{command} 127.0.0.1 {server.ports[game]}", shell=True, check=True, timeout=60)
    eventually(lambda: server.get(f"/leaderboards/{game}")["matches"] == 2)
    assert {seat["status"] for match in formic.json("matches", game) for seat in match["seats"]} == {"ok"}


def test_two_remote_bots_meet_and_one_that_left_the_queue_is_not_scored(formic):
    server = Server(formic, NO_HOUSE)
    with server.visit("quitter") as lines:
        send(lines, "x" * 5000)
        assert lines.readline() == ""
    with server.visit("leaver"):
        pass
    address = f"127.0.0.1 {server.ports['dice']}"
    subprocess.run(f"{PYTHON} {address} & {PERL} {address} && wait $!", shell=True, check=True, timeout=60)
    eventually(lambda: server.get("/leaderboards/dice")["matches"])
    [match] = formic.json("matches", "dice")
    assert sorted(seat["bot"].split(":")[-1] for seat in match["seats"]) == ["perl", "python"]


def test_a_bot_that_disconnects_crashes_and_its_opponent_is_told(formic):
    server = Server(formic, NO_HOUSE)
    with server.visit("stays some more words") as stays:
        with server.visit("goes"):
            eventually(lambda: formic.json("matches", "dice"))
        for line in stays:
            if line.startswith("TURN"):
                send(stays, "SAVE")
    assert line.startswith("WIN") and "closed its connection" in line


@pytest.mark.parametrize("opening, reason", [
    (b"GET / HTTP/1.1\r\n", "expected AUTH"), (b"AUTH a/b\n", "a name is"), (b"A" * 2000, "expected AUTH"),
    (b"AUT", "no AUTH within 5 s"),
])
def test_a_bad_or_slow_handshake_is_denied(formic, opening, reason):
    server = Server(formic, NO_HOUSE)
    with socket.create_connection(("127.0.0.1", server.ports["dice"]), timeout=60) as connection:
        connection.sendall(opening)
        hello, denial = connection.makefile().read().splitlines()
    assert hello.startswith("HELO 1.0 ") and denial.startswith(f"DENY {reason}")


@pytest.mark.parametrize("flags, starts", [([], 3), (["--reuse"], 1)])
def test_connect_seats_a_stdio_bot(formic, flags, starts):
    server = Server(formic, DICE_ARENA + "guests = true")
    done = formic.run("connect", f"127.0.0.1:{server.ports['dice']}", "--name", "ada", "--games", 3, *flags, "--",
                      "sh", "-c", f"echo started >&2; {PERL}")
    assert [line[:3] in ("WIN", "DEF") for line in done.stdout.splitlines()] == [True] * 3
    assert done.stderr == "started\n" * starts


@pytest.fixture
def port():
    """One that is kept from others even while nothing listens on it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def accept_ada(listener):
    """`connect` hangs up on a greeting that is slow to come, and calls again."""
    listener.settimeout(60)
    while True:
        connection, _ = listener.accept()
        connection.sendall(b"HELO 1.0\n")
        if login := connection.recv(100):
            assert login == b"AUTH ada\n"
            return connection
        connection.close()


def test_connect_carries_on_when_the_server_comes_back(formic, port):
    with socket.create_server(("127.0.0.1", port)) as listener:
        relay = formic.start("connect", f"127.0.0.1:{port}", "--name", "ada", "--games", 1, "--", PERL,
                             stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        first = accept_ada(listener)
    first.close()
    assert "trying again" in relay.stderr.readline()
    with socket.create_server(("127.0.0.1", port)) as listener, accept_ada(listener) as second:
        second.sendall(b"TURN 0 0\n")
        assert second.recv(100) == b"ROLL\n"
        second.sendall(b"WIN 50 0\n")
    assert relay.communicate(timeout=60)[0] == "WIN 50 0\n"


def test_connect_says_why_it_cannot(formic):
    server = Server(formic, DICE_ARENA + "guests = true")
    address = f"127.0.0.1:{server.ports['dice']}"
    assert "refused" in formic.run("connect", address, "--name", "hold-17", "--", PERL, status=1).stderr
    assert "cannot start" in formic.run("connect", address, "--name", "ada", "--", "no-such-bot", status=1).stderr
    assert "HOST:PORT" in formic.run("connect", "localhost", "--name", "ada", "--", PERL, status=2).stderr
