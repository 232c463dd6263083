#pragma once

#include "protocol/ants.hpp"
#include "referee/ants/cell_set.hpp"

namespace formic::ants {

inline constexpr int most_hills_per_seat = 16;

struct Map {
    Torus torus;
    int seats = 0;
    CellSet water{torus};
    std::vector<Piece> hills;  // Row by row.
};

// Reads the 2011 format. Throws Error, naming the line.
Map parse_map(std::string_view text);

}  // namespace formic::ants
