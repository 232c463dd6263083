#include <doctest/doctest.h>

#include "bots/dice/house.hpp"
#include "bots/dice/optimal.hpp"
#include "tests/bots/house_match.hpp"

namespace formic::dice {

TEST_CASE("optimal play has the values known from value iteration") {
    const OptimalPlay play(50);
    CHECK(play.win_chance(0, 0) == doctest::Approx(0.537937).epsilon(1e-6));
    for (int unsaved = 0; unsaved <= 16; ++unsaved) CHECK((play({0, unsaved, 0}) == Decision::save) == (unsaved == 16));
    CHECK(play({0, 30, 49}) == Decision::roll);
}

TEST_CASE("optimal plays on in a match to a higher target than it knows") {
    const Lineup bots = line_up(house_bots(), {"optimal", "never-save"});
    CHECK(play_house_match(setup_for("dice", 2, 1, {{"target", 300}}), bots).outcome[0].score >= 300);
}

TEST_CASE("hold-N counts only its own throws of this turn") {
    const auto bot = create_bot(house_bots(), "hold-7");
    const auto after_throw = [&](const std::string& face, const std::string& then) {
        return answer_of(*bot, "THRW " + face + " hat Spieler 1 (x) gewuerfelt\n" + then);
    };
    CHECK(answer_of(*bot, "TURN 0 0") == "ROLL\n");
    CHECK(after_throw("5", "TURN 5 0") == "ROLL\n");
    CHECK(after_throw("6", "").empty());
    CHECK(after_throw("5", "TURN 0 5") == "ROLL\n");
    CHECK(after_throw("4", "TURN 4 5") == "ROLL\n");
    CHECK(after_throw("3", "TURN 7 5") == "SAVE\n");
    CHECK(answer_of(*bot, "TURN 7 5") == "ROLL\n");
}

}  // namespace formic::dice
