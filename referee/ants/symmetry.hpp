#pragma once

#include "referee/ants/map.hpp"
#include "referee/random.hpp"

namespace formic::ants {

// A rotation or reflection, and then a shift.
struct Transform {
    Cell down{1, 0};    // What becomes of a step down,
    Cell across{0, 1};  // of a step across,
    Cell origin;        // and of the first cell.

    Cell turn(Cell offset) const;
    Cell apply(Torus torus, Cell cell) const;

    bool operator==(const Transform&) const = default;
};

// By seat, the transform that carries seat 0's part of the map to that seat's. Together they form a group, so that a
// cell and its images are shared alike by all seats.
using Symmetry = std::vector<Transform>;

// One of the map's symmetries, at random. Throws Error if it has none.
Symmetry choose_symmetry(const Map& map, Random& random);

}  // namespace formic::ants
