#include "referee/loop/flaws.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "solvers/loop/pieces.hpp"

namespace formic::loop {
namespace {

void check_clues(const Puzzle& puzzle, const Walls& walls, Flaws& flaws) {
    for (int cell = 0; cell < puzzle.grid.cell_count(); ++cell) {
        if (puzzle.clues[cell] == no_clue) continue;
        const int miss = std::abs(walls_around(puzzle.grid, walls, cell) - puzzle.clues[cell]);
        if (miss > 0) flaws.missed_clues.push_back(cell);
        flaws.errors.clues += miss;
    }
}

void check_given(const Puzzle& puzzle, const Walls& walls, Flaws& flaws) {
    for (const int edge : puzzle.given) {
        if (!walls[edge]) flaws.missing_given.push_back(edge);
    }
    flaws.errors.given = static_cast<int>(flaws.missing_given.size());
}

void check_points(Grid grid, const Walls& walls, Flaws& flaws) {
    std::vector<int> meeting(grid.point_count());
    for (int edge = 0; edge < grid.edge_count(); ++edge) {
        if (!walls[edge]) continue;
        for (const int point : grid.ends_of(edge)) ++meeting[point];
    }
    for (int point = 0; point < grid.point_count(); ++point) {
        if (meeting[point] == 1) flaws.loose_ends.push_back(point);
        if (meeting[point] > 2) flaws.branches.push_back(point);
    }
    flaws.errors.loose_ends = static_cast<int>(flaws.loose_ends.size());
    flaws.errors.branches = static_cast<int>(flaws.branches.size());
}

// The longest piece is taken for the loop; any other that has no loose end is an extra one.
void check_loops(Grid grid, const Walls& walls, Flaws& flaws) {
    Pieces pieces(grid, [&](int edge) { return walls[edge]; });
    const auto piece_of = [&](int edge) { return pieces.piece_of(grid.ends_of(edge)[0]); };
    std::vector<int> lengths(grid.point_count());
    for (int edge = 0; edge < grid.edge_count(); ++edge) {
        if (walls[edge]) ++lengths[piece_of(edge)];
    }
    const bool has_no_walls = std::exchange(*std::ranges::max_element(lengths), 0) == 0;
    for (const int point : flaws.loose_ends) lengths[pieces.piece_of(point)] = 0;
    for (int edge = 0; edge < grid.edge_count(); ++edge) {
        if (walls[edge] && lengths[piece_of(edge)] > 0) flaws.extra_loops.push_back(edge);
    }
    flaws.errors.loops = has_no_walls ? 1 : grid.point_count() - static_cast<int>(std::ranges::count(lengths, 0));
}

}  // namespace

Flaws find_flaws(const Puzzle& puzzle, const Walls& walls) {
    Flaws flaws;
    check_clues(puzzle, walls, flaws);
    check_given(puzzle, walls, flaws);
    check_points(puzzle.grid, walls, flaws);
    check_loops(puzzle.grid, walls, flaws);
    return flaws;
}

}  // namespace formic::loop
