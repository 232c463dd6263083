#pragma once

#include "referee/game.hpp"

namespace formic::ants {

GameType game_type();

}  // namespace formic::ants
