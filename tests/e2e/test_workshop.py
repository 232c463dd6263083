"""Previews and house matches, on maps that users bring."""

from conftest import eventually
from server import DICE_ARENA

ARENAS = DICE_ARENA + """
[[arena]]
game = "loop"
house = []

[[arena]]
game = "colony"
house = []
turn_ms = 5000
tests_per_day = 1
"""

TWO_NESTS = "0.*.1\n.....\n"


def test_a_preview_reads_every_format_and_judges_answers(serve):
    server = serve(ARENAS)

    def preview(arena="loop", **body):
        return server.post(f"/arenas/{arena}/preview", body)

    for text in "\ufeff2 4\r\n3 - - 1\r\n- 2 0 -\r\n", "4x2t0:3b1a20a", "https://puzz.link/p?slither/4/2/d625":
        assert preview(map=text)["frame"]["clues"] == "3..1.20."
    answers = ["WALLS H0,0 H1,0 V2,0 H1,1 H0,1", "WALLS H0,0 H1,0 V2,0 H1,1 H0,1 V0,0"]
    judged = [preview(map="3 3", answers=answers[:count]) for count in range(3)]
    assert [(each["frame"]["seats"][0]["errors"], each["over"]) for each in judged] == [
        (7, False), (3, False), (0, True)]
    assert preview(seed=1) == preview(seed=1) != preview(seed=2)

    colony = preview("colony", map=TWO_NESTS + "puddle 3 1 1 2 1", options={"ants": 1})
    assert colony["seats"] == 2
    assert colony["frame"]["schedule"] == [{"round": 3, "floods": True, "x": 1, "y": 1, "width": 2, "height": 1}]


def test_a_preview_names_mistakes_and_is_no_write(serve):
    server = serve(ARENAS)
    for arena, body, status, cause in [
        ("loop", {"map": ""}, 400, "is empty"),
        ("loop", {"map": "33\n3x"}, 400, "map line 2, cell 2"),
        ("loop", {"map": "3 3", "answers": ["MOVE"]}, 400, "starts with WALLS"),
        ("loop", {"map": "3 3", "seats": 2, "answers": ["WALLS"]}, 400, "needs 2 answers"),
        ("loop", {"map": "3 3", "options": {"rounds": 1}, "answers": ["WALLS"] * 2}, 400, "is over"),
        ("loop", {"answers": ["WALLS"] * 41}, 413, "40 answers"),
        ("loop", {"map": "." * 25_000}, 413, "24 KB"),
        ("loop", {"options": {"width": 60}}, 400, "at most the arena's own, which is 9"),
        ("loop", {"options": {"widht": 5}}, 400, "the options are"),
        ("loop", {"options": {"width": "5"}}, 400, "object of numbers"),
        ("colony", {"map": TWO_NESTS}, 400, "with 2 seats, the map's nest for seat 0 has room for 1 of 8"),
        ("colony", {"seats": 3}, 400, "1, 2 or 4"),
        ("dice", {}, 400, "without a map"),
    ]:
        assert cause in server.post(f"/arenas/{arena}/preview", body, status=status)["error"], body
    for _ in range(210):  # More than the registrations that one address is allowed.
        with server.open("POST", "/arenas/loop/preview", {"map": "3 3"}):
            pass


def test_house_bots_play_unrated_on_a_given_map_within_the_allowance(serve):
    server = serve(ARENAS)
    ann = server.invite("ann")
    order = {"map": TWO_NESTS, "options": {"ants": 1, "rounds": 5}, "bots": ["forager", "random"]}

    def ask(status, **changes):
        return server.post("/arenas/colony/house-matches", {**order, **changes}, token=ann, status=status)

    assert "no house bot 'random; true'" in ask(400, bots=["random; true"])["error"]
    assert "nest for seat 1" in ask(400, bots=["forager"])["error"]
    assert "not 0" in ask(400, bots=[])["error"]
    assert "at most" in ask(400, options={"rounds": 201})["error"]
    test = ask(202)
    match = eventually(lambda: server.get(f"/test-matches/{test['id']}", token=ann)["match"])
    log = server.get(f"/matches/{match}/log?frames=true")
    assert [(seat["bot"], seat["status"]) for seat in log["match"]["seats"]] == [("forager", "ok"), ("random", "ok")]
    assert len(log["steps"]) == 6 and log["steps"][0]["frame"]["fruit"] == [2]
    assert log["match"]["tournament"] is None and server.standings("colony") == {}
    assert "24 hours is 1" in ask(429)["error"]
