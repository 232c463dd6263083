#pragma once

#include "referee/ants/ants_game.hpp"
#include "referee/replay.hpp"

namespace formic::ants {

// Plays the replay on a game that has not started, and writes it up as the 2011 engine did for its visualiser.
nlohmann::json export_replay(AntsGame& game, const Replay& replay, std::int64_t id);

}  // namespace formic::ants
