#pragma once

#include <numeric>

#include "protocol/loop_grid.hpp"

namespace formic::loop {

// How a grid's points hang together along some of its edges.
class Pieces {
public:
    template <typename Joins>
    Pieces(Grid grid, Joins joins) : leader_(grid.point_count()) {
        std::iota(leader_.begin(), leader_.end(), 0);
        for (int edge = 0; edge < grid.edge_count(); ++edge) {
            if (!joins(edge)) continue;
            const auto [from, to] = grid.ends_of(edge);
            const int piece = piece_of(from);
            leader_[piece_of(to)] = piece;
        }
    }

    // One point stands for each piece.
    int piece_of(int point) {
        while (leader_[point] != point) point = leader_[point] = leader_[leader_[point]];
        return point;
    }

private:
    std::vector<int> leader_;
};

}  // namespace formic::loop
