#pragma once

#include <optional>
#include <span>

#include "protocol/flag_geometry.hpp"

namespace formic::flag {

// A robot's places and headings, repeating.
struct LimitCycle {
    int length = 0;  // In turns.
    int first_turn = 0;
};

// The cycle that a robot is in now, given its pose before each turn from the first: the shortest that it has gone round
// three times, and for 12 turns at least, so that waiting for a rival to pass is none.
std::optional<LimitCycle> find_limit_cycle(std::span<const Pose> poses);

// Whether the last pose goes on with a cycle found earlier.
bool continues(LimitCycle cycle, std::span<const Pose> poses);

}  // namespace formic::flag
