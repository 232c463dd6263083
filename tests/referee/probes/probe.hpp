#pragma once

#include "referee/random.hpp"
#include "tests/referee/local_match.hpp"

namespace formic {

// All that a game supplies to be put through the conformance suite and the fuzzers.
struct Probe {
    std::string_view game;
    Options short_match;

    // A legal answer, given what the seat was sent since its last one.
    std::string (*random_answer)(std::string_view input, Random&) = nullptr;

    // Whether this step's input to a seat holds only what the seat may know, judging by the spectator's frame.
    bool (*respects_fog)(const nlohmann::json& frame, Seat, std::string_view input) = nullptr;

    bool ranks_forfeits_last = true;
};

Probe ants_probe();
Probe colony_probe();
Probe dice_probe();
Probe flag_probe();
Probe loop_probe();

// Throws Error for a game that has none.
const Probe& probe_for(std::string_view game);

LocalPlayer random_player(std::string_view game, Seed seed);

bool respects_fog(std::string_view name, const Game& game, const Step& step);

}  // namespace formic
