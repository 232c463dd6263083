#pragma once

#include "protocol/colony_geometry.hpp"

namespace formic::colony {

// A puddle is water that will dry by itself.
enum class Terrain : std::uint8_t { ground, water, puddle, edge };

inline constexpr std::uint8_t nobody = 0xff;

struct Tile {
    Terrain terrain = Terrain::ground;
    bool fruit = false;
    std::uint8_t nest = nobody;  // The seat whose nest this is.
    std::uint8_t ant = nobody;   // The seat whose ant stands here,
    std::uint16_t number = 0;    // and which of its ants.

    bool is_wet() const { return terrain == Terrain::water || terrain == Terrain::puddle; }

    // Without a branch, since it is asked of every cell in sight.
    bool is_bare() const { return (static_cast<int>(terrain) | int{fruit} | (nest ^ nobody) | (ant ^ nobody)) == 0; }
};

// As seat 0 sees it.
struct Board {
    Board(Size board_size, int colony_count)
        : size(board_size), colonies(colony_count), tiles(board_size, {}, {Terrain::edge}) {}

    Tile& operator[](Cell cell) { return tiles[cell]; }
    const Tile& operator[](Cell cell) const { return tiles[cell]; }

    Perspective perspective(int seat) const { return {size, colonies, seat}; }

    Size size;
    int colonies;
    Grid<Tile> tiles;
};

// A rectangle that a map file floods or dries at the end of a round.
struct WaterChange {
    int round = 0;
    bool floods = true;
    Cell first;
    Cell last;
};

// Where a match begins.
struct Map {
    Board board;
    std::vector<Cell> orchards;         // New fruit favours these places, and their mirror images.
    std::vector<WaterChange> schedule;  // In order of round.
};

// Whether every seat sees the same map.
bool is_symmetric(const Map& map);

// The cells of a seat's nest, in that seat's reading order.
std::vector<Cell> nest_cells(const Board& board, int seat);

}  // namespace formic::colony
