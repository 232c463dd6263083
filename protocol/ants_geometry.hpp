#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace formic::ants {

inline constexpr int longest_side = 256;
inline constexpr int most_seats = 10;

// A place, or an offset. Cells sort row by row, as the protocol lists them.
struct Cell {
    int row = 0;
    int col = 0;

    auto operator<=>(const Cell&) const = default;
};

constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }

// The value is the letter that orders and exported replays use.
enum class Direction : char { north = 'n', east = 'e', south = 's', west = 'w', none = '-' };

inline constexpr std::array directions{Direction::north, Direction::east, Direction::south, Direction::west};

constexpr Cell offset_of(Direction way) {
    return {(way == Direction::south) - (way == Direction::north), (way == Direction::east) - (way == Direction::west)};
}

// The board's shape. It wraps on both axes.
struct Torus {
    int rows = 0;
    int cols = 0;

    int area() const { return rows * cols; }
    int index_of(Cell cell) const { return cell.row * cols + cell.col; }
    bool contains(Cell cell) const { return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols; }

    // For a cell that is at most one lap off the board.
    Cell wrap(Cell cell) const { return {wrap(cell.row, rows), wrap(cell.col, cols)}; }
    Cell step(Cell cell, Direction way) const { return wrap(cell + offset_of(way)); }

    int distance2(Cell a, Cell b) const {
        const int down = std::min(std::abs(a.row - b.row), rows - std::abs(a.row - b.row));
        const int across = std::min(std::abs(a.col - b.col), cols - std::abs(a.col - b.col));
        return down * down + across * across;
    }

    template <typename Visit>
    void for_each_cell(Visit visit) const {
        for (int row = 0; row < rows; ++row) {
            for (int col = 0; col < cols; ++col) visit(Cell{row, col});
        }
    }

    static int wrap(int at, int size) { return at < 0 ? at + size : at >= size ? at - size : at; }
};

// The offsets to all cells within a radius, row by row. None names a cell twice, however small the board.
std::vector<Cell> offsets_within(Torus torus, int radius2);

// A value for each cell.
template <typename Value>
class Layer {
public:
    Layer() = default;
    explicit Layer(Torus torus, Value value = {}) : torus_(torus), values_(torus.area(), value) {}

    Value& operator[](Cell cell) { return values_[torus_.index_of(cell)]; }
    const Value& operator[](Cell cell) const { return values_[torus_.index_of(cell)]; }

private:
    Torus torus_;
    std::vector<Value> values_;
};

}  // namespace formic::ants
