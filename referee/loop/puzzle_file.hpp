#pragma once

#include <string_view>

#include "protocol/loop_grid.hpp"

namespace formic::loop {

// A plain grid or a pzprv3 file, which hold one puzzle; or Loopy ids and puzz.link addresses, one to a line.
// Never empty. Throws Error, naming the line and the cause.
std::vector<Puzzle> parse_puzzles(std::string_view text);

}  // namespace formic::loop
