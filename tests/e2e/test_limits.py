"""What contestants and guests send must neither break a server nor grow it without bound."""

import io
import zipfile

from conftest import eventually
from server import DICE_ARENA


def zip_of(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def test_a_path_that_leaves_the_folder_once_unwrapped_is_refused_at_upload(serve):
    server = serve()
    upload = zip_of({"w/bot.py": "", "w/c:/notes.txt": ""})
    assert "leaves" in server.upload(server.invite("ada"), "bot", upload, filename="bot.zip", status=None)["error"]


def test_the_build_of_a_refused_bot_is_deleted(serve, formic):
    server = serve()
    upload = zip_of({"bot.toml": 'build = "echo > big"\nrun = "true"\n'})
    token = server.invite("ada")
    submission = server.upload(token, "bot", upload, filename="bot.zip")
    eventually(lambda: server.get(f"/submissions/{submission['id']}", token=token)["state"] == "refused")
    builds = formic.data / "bots/builds"
    assert list(builds.iterdir())
    eventually(lambda: not list(builds.glob("*/*")))


def test_matches_played_by_hand_count_as_test_matches(serve):
    server = serve(DICE_ARENA + "tests_per_day = 1")
    token = server.invite("ada")
    for status in (201, 429):
        server.post("/arenas/dice/seats", {"opponent": "hold-17"}, token=token, status=status)


def test_a_closed_arena_takes_no_new_bot_over_tcp(serve):
    server = serve()
    token = server.invite("ada")
    server.run("arena", "close", "dice", token=server.admin)
    with server.visit(f"late {token}") as lines:
        assert lines.readline() == "DENY the organiser has closed dice\n"


def test_legal_answers_cannot_make_a_huge_replay(formic):
    chatterbox = """perl -ne '$| = 1; print "MOVE # ", "x" x 250000, "\\n" if /^GO/'"""
    seat = formic.json("play", "colony", f"a={chatterbox}", "house:random", "--turn-ms", 5000)["seats"][0]
    assert (seat["status"], seat["reason"]) == ("flood", "sent over 16 MB in one match")
