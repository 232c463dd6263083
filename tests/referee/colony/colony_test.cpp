#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/referee/probes/probe.hpp"

namespace formic::colony {
namespace {

struct SmallMatch {
    SmallMatch(const char* map, std::size_t seats, Options options = {}) {
        options.insert({{"ants", 1}, {"vision", 2}, {"regrow", 0}, {"puddles", 0}});
        Setup setup = setup_for("colony", seats, 1, options);
        setup.map = map;
        game = create_game(setup, Narration::on);
        step = &game->start();
    }

    // An empty answer stands for a crash.
    void play(const std::vector<std::string>& answers) {
        std::vector<Reply> replies;
        for (const Ask& ask : step->asks) {
            const std::string& answer = answers.at(ask.seat);
            replies.push_back(answer.empty() ? Reply{ask.seat, Status::crash, "exited"}
                                             : Reply{ask.seat, Status::ok, answer});
        }
        step = &game->advance(replies);
    }

    std::string log() const {
        std::string text;
        for (const Event& event : step->events) text += event.text + '\n';
        return text;
    }

    std::unique_ptr<Game> game;
    const Step* step;
};

}  // namespace

TEST_CASE("an overlay reaches the frames as seat 0 sees the board, and stands until it is replaced") {
    SmallMatch match("0...\n...1\n", 2);
    const auto overlays = [&] { return match.game->frame().at("overlays").dump(); };
    const std::string drawn = R"([{"heat":[],"paths":[]},{"heat":[3,9,1,2],"paths":[[7,6],[0]]}])";
    match.play({"MOVE", "MOVE 0:E | PATH 0,0 1,0 path 3,1 HEAT 0,1:902 # a | b"});
    CHECK(match.log() == "a | b\n");
    CHECK(match.game->frame().at("ants").dump() == "[[0],[6]]");
    CHECK(overlays() == drawn);
    match.play({"MOVE", "MOVE"});
    CHECK(overlays() == drawn);
    match.play({"MOVE", "MOVE |"});
    CHECK(overlays() == R"([{"heat":[],"paths":[]},{"heat":[],"paths":[]}])");
}

TEST_CASE("a bad overlay is logged, and costs no step") {
    const std::string too_long = "HEAT" + std::string(8192, ' ') + "0,0:1";
    for (const std::string overlay :
         {"0,0", "PATH 4,0", "PATH 0,-1", "PATH 1", "HEAT 0,0", "HEAT 3,0:11", "HEAT 0,0:x", too_long.c_str()}) {
        SmallMatch match("0...\n", 1);
        match.play({"MOVE 0:E | " + overlay});
        CHECK(match.log().starts_with("overlay not shown"));
        CHECK(match.game->frame().at("ants").dump() == "[[1]]");
    }
}

TEST_CASE("colony: the lines of a match, as seat 1 gets them") {
    SmallMatch match("0.*..\n~...1", 2, {{"target", 1}});
    const std::string& first = match.step->input[1];
    CHECK(first.starts_with("GAME colony 2 5 2 200 2 100 "));
    CHECK(first.substr(first.find('\n') + 1) ==
          "OPTION ants 1\nOPTION rounds 200\nOPTION target 1\nOPTION vision 2\nOPTION regrow 0\nOPTION puddles 0\n"
          "OPTION scent_step_decay 0.88\nOPTION scent_half_life 12\nOPTION scent_threshold 0.05\n"
          "NEST 0 0\nROUND 1 0 0\nANT 0 0 0 0\nFRUIT 2 1\nGO\n");
    CHECK(first.substr(0, first.find('\n')) != match.step->input[0].substr(0, first.find('\n')));
    match.play({"MOVE", "MOVE 0:E 4:N"});
    CHECK(match.step->input[1] == "ROUND 2 0 0\nBLOCKED 4 unknown-ant\nANT 0 1 0 1\nGO\n");
    match.play({"MOVE", "move 0:w#home"});
    CHECK(match.step->input == std::vector<std::string>{"END 2 0 1\n", "END 1 1 0\n"});
    CHECK(match.log() == "home\nant 0 delivers a fruit, making 1\nblocked in all: 1 unknown-ant\n");
    CHECK(std::tie(match.step->outcome[1].turns, match.step->outcome[1].moves) == std::tuple(2, 2));
}

TEST_CASE("colony: a frame numbers cells in reading order") {
    SmallMatch match("0*~\n..1", 2, {{"rounds", 9}});
    match.play({"MOVE", "MOVE"});
    CHECK(match.game->frame().dump() ==
          R"({"ants":[[0],[5]],"carriers":[[],[]],"fruit":[1],"height":2,"nests":[[0],[5]],)"
          R"("overlays":[{"heat":[],"paths":[]},{"heat":[],"paths":[]}],"rounds":9,)"
          R"("scent":[[0,944],[5,944]],"scores":[0,0],"turn":1,"vision":2,"water":[2],"width":3})");
}

TEST_CASE("colony: one that forfeits vanishes and ranks last, whatever it scored, and the rest play on") {
    SmallMatch match("0*..1\n.....\n2...3", 4, {{"rounds", 4}});
    match.play({"MOVE", "MOVE", "MOVE", "MOVE"});
    match.play({"MOVE", "MOVE", "MOVE", "MOVE"});
    match.play({"", "MOVE", "MOVE", "MOVE"});
    CHECK(match.log().starts_with("forfeits (crash): exited\n"));
    CHECK(match.game->frame()["ants"][0].empty());
    CHECK(match.step->asks.size() == 3);
    match.play({"", "MOVE", "MOVE", "MOVE"});
    CHECK(match.step->outcome.at(0).score == 1);
    CHECK(match.step->outcome[0].rank == 4);
}

TEST_CASE("colony: a match ends once only one of several colonies is left") {
    SmallMatch match("0.1", 2);
    match.play({"MOVE", ""});
    CHECK(match.step->input[0] == "END 1 0 0\n");
}

TEST_CASE("colony: the log groups rejected steps by cause, and cuts a note at 200 harmless characters") {
    SmallMatch match("00~", 1, {{"ants", 2}});
    std::string note = "\x1b";
    for (int count = 0; count < 300; ++count) note += "é";
    match.play({"MOVE 0:N 1:S 1:E # " + note});
    CHECK(match.log() == "\\x1b" + note.substr(1, 2 * 196) + "\nblocked: edge (ants 0, 1), repeated (ant 1)\n");
}

TEST_CASE("colony: sight is exact on a board that is wider and higher than a machine word") {
    const Setup setup =
        setup_for("colony", 4, 1, {{"width", 200}, {"height", 130}, {"vision", 70}, {"rounds", 2}, {"water", 2}});
    play_locally(setup, random_player("colony", 1),
                 [](const Game& game, const Step& step) { CHECK(respects_fog("colony", game, step)); });
}

}  // namespace formic::colony
