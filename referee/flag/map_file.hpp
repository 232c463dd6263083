#pragma once

#include "referee/flag/map.hpp"

namespace formic::flag {

// Throws Error, naming the line and the cause.
Map parse_map(std::string_view text);

}  // namespace formic::flag
