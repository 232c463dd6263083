#pragma once

#include "referee/colony/landscape.hpp"
#include "referee/colony/settings.hpp"

namespace formic::colony {

// A symmetric, connected map. Throws Error if the nests do not fit the size asked for.
Map generate_map(const Settings& settings, int colonies, const Draw& draw);

}  // namespace formic::colony
