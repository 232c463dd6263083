#pragma once

#include "referee/game.hpp"

namespace formic::flag {

GameType game_type();

}  // namespace formic::flag
