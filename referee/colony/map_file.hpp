#pragma once

#include "referee/colony/board.hpp"

namespace formic::colony {

// Throws Error, naming the line and the cause, unless the map suits this many colonies of this many ants.
// The map has no orchards yet.
Map parse_map(std::string_view text, int colonies, int ants);

}  // namespace formic::colony
