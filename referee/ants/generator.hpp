#pragma once

#include "referee/ants/map.hpp"
#include "referee/ants/settings.hpp"
#include "referee/random.hpp"

namespace formic::ants {

// A map that looks the same from every seat, and on which all land is connected.
Map generate_map(const Settings& settings, int seats, Random random);

}  // namespace formic::ants
