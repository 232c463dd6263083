#pragma once

#include <functional>

#include "referee/game.hpp"

namespace formic::dice {

GameType game_type();

// The face, 1 to 6, of the next roll in this turn. Turns count from 1, across both seats.
using Die = std::function<int(int turn)>;

// Each turn has its own stream, so one seed played in both seatings gives both bots the same luck.
Die seeded_die(Seed seed);

std::unique_ptr<Game> create_with_die(const Setup& setup, Narration narration, Die die);

}  // namespace formic::dice
