#pragma once

#include "protocol/status.hpp"
#include "referee/flag/map.hpp"

namespace formic::flag {

inline constexpr int highest_level = 5;

// A map that is the same when turned by 180 degrees, and whose ground is all connected. Level 0 is open ground.
Map generate_map(int width, int height, int level, Seed seed);

}  // namespace formic::flag
