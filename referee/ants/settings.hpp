#pragma once

#include "referee/options.hpp"

namespace formic::ants {

std::span<const OptionSpec> option_specs();

// How much food there is. Bots are not told.
struct FoodRates {
    int rate = 0;     // So much food per seat
    int turn = 0;     // in so many turns.
    int start = 0;    // Land cells per food at the start.
    int visible = 0;  // Food in sight of each seat at the start.
};

// The options, as the types that the rules work with.
struct Settings {
    explicit Settings(const Options& options);

    int turns;
    int viewradius2;
    int attackradius2;
    int spawnradius2;
    int cutoff_turn;
    int cutoff_percent;
    FoodRates food;  // 0 where the match is to draw one.
    int size;
    int hills;
    int water_percent;
};

}  // namespace formic::ants
