#pragma once

#include "protocol/loop_grid.hpp"
#include "referee/game.hpp"

namespace formic::loop {

GameType game_type();

// From the setup's map file, where the seed chooses among several; or else generated from the seed.
Puzzle puzzle_for(const Setup& setup);

}  // namespace formic::loop
