#pragma once

#include "referee/options.hpp"

namespace formic::colony {

inline constexpr int most_rounds = 10'000;

std::span<const OptionSpec> option_specs();

// Those that seats are told. The rest describe the generated map, which is theirs to discover.
std::span<const OptionSpec> public_option_specs();

// The options, as the types that the rules work with.
struct Settings {
    explicit Settings(const Options& options);

    int ants;
    int rounds;
    int target;
    int vision;
    int regrow;
    int puddles;
    double scent_step_decay;
    int scent_half_life;
    double scent_threshold;
    int width;
    int height;
    int fruit;
    int water_percent;
};

}  // namespace formic::colony
