"""`tournament`, `compare` and `resume` with --server."""

import signal
import subprocess

import pytest
from conftest import eventually
from server import DICE_ARENA, dice_bot

HOLDERS = ["house:hold-17", "house:hold-10"]


@pytest.mark.parametrize("arguments", [
    ["tournament", "dice", "my bot.py", *HOLDERS, "--games", 3, "--no-mirror", "--set", "target=20"],
    ["tournament", "colony", *["house:forager", "house:random"] * 2, "--seats", 4, "--format", "swiss", "--games", 2,
     "--set", "rounds=20"],
    ["tournament", "loop", "house:deducer", "--map", "puzzles", "--games", 2],
    ["compare", "dice", "house:hold-17", "house:hold-2", "--elo1", 40, "--alpha", 0.01],
])
def test_the_server_gives_the_result_of_a_local_run(formic, serve, arguments):
    server = serve()
    formic.write("my bot.py", dice_bot())
    formic.write("puzzles/a.txt", "3 - - 1\n- 2 0 -\n")
    formic.write("puzzles/b.txt", "\ufeff1 - - 3\r\n- 0 2 -\r\n")
    arguments = [*arguments, "--seed", 5, "--name", "cup", "--turn-ms", 30_000]
    here = formic.run(*arguments, "--data", "local")
    there = server.run(*arguments, token=server.admin)
    assert there.stdout == here.stdout
    assert here.stderr.splitlines()[-1] in there.stderr
    assert server.get("/tournaments/cup/progress", token=server.admin)["complete"]


def test_an_upload_meets_an_arena_under_the_limits_given(formic, serve):
    server = serve(DICE_ARENA + "options = { target = 30 }")
    sleeper = formic.write("sleeper.py", dice_bot("time.sleep(60)"))
    done = server.run("tournament", "dice", sleeper, "@dice/hold-10", "--games", 2, "--seed", 1, "--turn-ms", 4000,
                      "--startup-ms", 0, token=server.admin)
    assert "sleeper forfeited 2 of 2 matches" in done.stderr and f"--server {server.url}`" in done.stderr
    assert "4000 ms" in done.stderr


def test_what_a_server_will_not_play_is_named(formic, serve):
    server = serve()
    formic.write("broken.c", "int main() { return nothing; }")
    for arguments, status, cause in [
        (["dice", "mine=touch ran", HOLDERS[0]], 2, "give mine as a folder or a file"),
        (["referee=touch ran", *HOLDERS], 2, "only its arenas' referees"),
        (["dice", "broken.c", HOLDERS[0]], 1, "undeclared"),
        (["dice", *HOLDERS, "--set", "goal=1"], 2, "target"),
        (["dice", *HOLDERS, "--jobs", 2], 2, "set the jobs"),
        (["colony", "@dice"], 2, "play dice, not colony"),
    ]:
        assert cause in server.run("tournament", *arguments, token=server.admin, status=status).stderr
    assert "organiser's token" in server.run("tournament", "dice", *HOLDERS, status=1).stderr
    contestant = server.invite("ann")
    assert "only the organiser" in server.run("tournament", "dice", *HOLDERS, token=contestant, status=1).stderr
    for bot, cause in ("a=source:" + "0" * 64, "not been uploaded"), ("a=source:..", "not the hash"), ("a=ls", "only"):
        order = {"game": "dice", "bots": [bot, HOLDERS[0]]}
        assert cause in server.post("/tournaments", order, token=server.admin, status=400)["error"]
    assert [each["name"] for each in server.get("/tournaments")] == ["dice"]


def test_ctrl_c_stops_it_on_the_server_and_resume_finishes_it(formic, serve):
    server = serve()
    slow = formic.write("slow.py", dice_bot("time.sleep(0.02)"))
    running = formic.start("tournament", "dice", slow, HOLDERS[0], "--games", 24, "--name", "cup", "--seed", 1,
                           "--server", server.url, "--token", server.admin, stderr=subprocess.PIPE)
    assert any(line.startswith("cup: ") for line in running.stderr)
    running.send_signal(signal.SIGINT)
    assert "formic resume cup --server" in running.communicate(timeout=60)[1] and running.returncode == 1
    assert server.get("/tournaments/cup")["state"] == "stopped"
    assert server.json("resume", "cup", token=server.admin)["matches"] == 24
    eventually(lambda: server.get("/tournaments/cup")["state"] == "finished")
