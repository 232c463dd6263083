#pragma once

#include "protocol/loop_grid.hpp"
#include "protocol/status.hpp"

namespace formic::loop {

// A puzzle with exactly one solution. The work is bounded, and nothing is ever tried twice.
Puzzle generate_puzzle(Grid grid, Seed seed);

}  // namespace formic::loop
