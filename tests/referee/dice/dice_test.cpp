#include "referee/dice/dice.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/referee/local_match.hpp"

namespace formic::dice {
namespace {

// Plays a script in which a digit is a roll of that face, S a save and X a timeout. The target is 10.
struct ScriptedMatch {
    explicit ScriptedMatch(std::string_view script) {
        for (const char symbol : script) {
            face = symbol - '0';
            const Seat seat = step->asks.at(0).seat;
            step = &game->advance(std::array{symbol == 'X' ? Reply{seat, Status::timeout, "too slow"}
                                                           : Reply{seat, Status::ok, symbol == 'S' ? "SAVE" : "ROLL"}});
        }
    }

    int face = 0;
    std::unique_ptr<Game> game =
        create_with_die(setup_for("dice", 2, 1, {{"target", 10}}), Narration::on, [this](int) { return face; });
    const Step* step = &game->start();
};

}  // namespace

TEST_CASE("dice: what each seat is sent") {
    struct Row {
        std::string_view script;
        std::string first;
        std::string second;
    };
    const auto thrown = [](char face, char player) {
        return std::string("THRW ") + face + " hat Spieler " + player + (player == '1' ? " (bot0)" : " (bot1)") +
               " gewuerfelt\n";
    };
    const std::vector<Row> rows{
        {"", "TURN 0 0 Du bist dran\n", ""},
        {"34", thrown('4', '1') + "TURN 7 0 Du bist dran\n", thrown('4', '1')},
        {"34S", "", "TURN 0 7 Du bist dran\n"},
        {"S", "", "TURN 0 0 Du bist dran\n"},
        {"3S2S46", thrown('6', '1'), thrown('6', '1') + "TURN 2 3 Du bist dran\n"},
        {"3S545",
         thrown('5', '2') +
             "DEF 3 14 Du hast gegen bot1 verloren, weil Dein Mitspieler als erster 10 Punkte erzielt hat.\n",
         thrown('5', '2') + "WIN 14 3 Du hast gegen bot0 gewonnen, weil Du als erster 10 Punkte erzielt hast.\n"},
        {"5SS4X", "DEF 5 0 bot0 forfeits (timeout): too slow\n", "WIN 0 5 bot0 forfeits (timeout): too slow\n"},
    };
    for (const Row& row : rows) {
        CAPTURE(std::string(row.script));
        const ScriptedMatch match(row.script);
        CHECK(match.step->input[0] == row.first);
        CHECK(match.step->input[1] == row.second);
    }
}

TEST_CASE("dice: a turn is a run of decisions, and a move is one") {
    const auto outcome = ScriptedMatch("3S625").step->outcome;
    CHECK(std::tie(outcome.at(0).rank, outcome[0].score, outcome[0].turns, outcome[0].moves) ==
          std::tuple(1, 10, 2, 4));
    CHECK(std::tie(outcome.at(1).rank, outcome[1].score, outcome[1].turns, outcome[1].moves) == std::tuple(2, 0, 1, 1));
}

TEST_CASE("dice: after 500 turns each the higher score wins, and level scores draw") {
    CHECK_FALSE(ScriptedMatch(std::string(999, 'S')).step->is_last());
    const ScriptedMatch level(std::string(1000, 'S'));
    for (const Seat seat : {0, 1}) {
        CHECK(level.step->outcome.at(seat).rank == 1);
        CHECK(level.step->input[seat].starts_with("DEF 0 0 "));
    }
    CHECK(ScriptedMatch(std::string(999, 'S') + "1S").step->outcome.at(0).rank == 2);
}

TEST_CASE("dice: a frame has the die, and saved against unsaved points") {
    CHECK(ScriptedMatch("3S24").game->frame().dump() ==
          R"({"active":1,"die":4,"roller":1,"saved":[3,0],"scores":[3,6],"target":10,"turn":2,"unsaved":6})");
}

TEST_CASE("dice: a turn's rolls do not depend on how often earlier turns rolled") {
    const Die eager = seeded_die(9);
    const Die timid = seeded_die(9);
    for (int turn = 1; turn < 30; ++turn) {
        for (int roll = 0; roll < 3; ++roll) CHECK(eager(turn) == timid(turn));
        for (int roll = 0; roll < turn; ++roll) eager(turn);
    }
}

}  // namespace formic::dice
