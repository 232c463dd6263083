#pragma once

#include <array>
#include <vector>

// A Slitherlink grid. Cells, points and edges are each numbered in reading order, horizontal edges before vertical.
namespace formic::loop {

inline constexpr int longest_side = 60;

// The top side of cell (x, y), or if vertical its left side. The last row and column of edges have no cell.
struct Edge {
    bool vertical = false;
    int x = 0;
    int y = 0;
};

struct Grid {
    int width = 0;
    int height = 0;

    int cell_count() const { return width * height; }
    int point_count() const { return (width + 1) * (height + 1); }
    int horizontal_count() const { return width * (height + 1); }
    int edge_count() const { return horizontal_count() + (width + 1) * height; }

    bool contains(Edge edge) const {
        return edge.x >= 0 && edge.x < width + edge.vertical && edge.y >= 0 && edge.y < height + !edge.vertical;
    }

    int number_of(Edge edge) const {
        return edge.vertical ? horizontal_count() + edge.y * (width + 1) + edge.x : edge.y * width + edge.x;
    }

    Edge edge_at(int number) const {
        if (number < horizontal_count()) return {false, number % width, number / width};
        number -= horizontal_count();
        return {true, number % (width + 1), number / (width + 1)};
    }

    // The two points that an edge joins.
    std::array<int, 2> ends_of(int number) const {
        const Edge edge = edge_at(number);
        const int first = edge.y * (width + 1) + edge.x;
        return {first, first + (edge.vertical ? width + 1 : 1)};
    }

    // The four edges of a cell.
    std::array<int, 4> sides_of(int cell) const {
        const int left = number_of({true, cell % width, cell / width});
        return {cell, cell + width, left, left + 1};
    }

    bool operator==(const Grid&) const = default;
};

// By edge.
using Walls = std::vector<bool>;

inline int walls_around(Grid grid, const Walls& walls, int cell) {
    int count = 0;
    for (const int side : grid.sides_of(cell)) count += walls[side];
    return count;
}

// The walls between the cells for which `is_inside(x, y)` holds and all others. It is asked about the rim of cells
// around the grid too.
template <typename IsInside>
Walls outline(Grid grid, IsInside is_inside) {
    Walls walls(grid.edge_count());
    for (int number = 0; number < grid.edge_count(); ++number) {
        const auto [vertical, x, y] = grid.edge_at(number);
        walls[number] = is_inside(x, y) != is_inside(x - vertical, y - !vertical);
    }
    return walls;
}

inline constexpr int no_clue = -1;

struct Puzzle {
    explicit Puzzle(Grid size = {}) : grid(size), clues(size.cell_count(), no_clue) {}

    Grid grid;
    std::vector<int> clues;  // By cell.
    std::vector<int> given;  // The edges that must be walls, ascending.

    bool operator==(const Puzzle&) const = default;
};

}  // namespace formic::loop
