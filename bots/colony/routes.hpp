#pragma once

#include "bots/colony/chart.hpp"

namespace formic::colony {

// Shortest walks over a chart, by breadth-first search. Cells never seen are taken to be ground.
class Routes {
public:
    static constexpr int unreachable = 1 << 20;

    explicit Routes(Size size) : steps_(size, unreachable, unreachable) {}

    // Searches outwards from `starts` until about `most_cells` are reached. A walk may end on fruit, but not cross it.
    void search(const Chart& chart, std::span<const Cell> starts, std::size_t most_cells);

    // Nearest first.
    std::span<const Cell> reached() const { return reached_; }

    int steps_to(Cell cell) const { return steps_[cell]; }

private:
    Grid<int> steps_;
    std::vector<Cell> reached_;
};

}  // namespace formic::colony
