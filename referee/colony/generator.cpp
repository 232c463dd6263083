#include "referee/colony/generator.hpp"

#include "common/error.hpp"

namespace formic::colony {
namespace {

constexpr int smallest_nest_side = 4;
constexpr int lake_length = 6;

int nest_side(int ants) {
    int side = smallest_nest_side;
    while (side * side < ants) ++side;
    return side;
}

// An axis that is shared holds two nests, one in each half, with a gap between them.
int least_length(int side, bool shared) { return shared ? 2 * (nest_clearance + side + 1) : 2 * nest_clearance + side; }

int nest_start(int length, int side, bool shared, const Draw& draw) {
    const int slack = length - least_length(side, shared);
    return nest_clearance + draw((shared ? slack / 4 : slack) + 1);
}

void place_nests(Board& board, int ants, const Draw& draw) {
    const int side = nest_side(ants);
    const bool shares_x = board.colonies >= 2;
    const bool shares_y = board.colonies == 4;
    const Size least{least_length(side, shares_x), least_length(side, shares_y)};
    if (board.size.width < least.width || board.size.height < least.height) {
        throw Error("nests for {} x {} ants need a width of at least {} and a height of at least {}", board.colonies,
                    ants, least.width, least.height);
    }
    const Cell corner{nest_start(board.size.width, side, shares_x, draw),
                      nest_start(board.size.height, side, shares_y, draw)};
    board.size.for_each_between(corner, corner + Cell{side - 1, side - 1}, [&](Cell cell) {
        for (int seat = 0; seat < board.colonies; ++seat) board[board.perspective(seat)(cell)].nest = seat;
    });
}

// Each lake is a short random walk. Tries are bounded, since a crowded board may have no room left.
void place_lakes(Board& board, int percent, const Draw& draw) {
    int missing = board.size.area() * percent / 100 / board.colonies;
    for (int lakes_left = 2 * missing; lakes_left > 0 && missing > 0; --lakes_left) {
        Cell cell = random_cell(board.size, draw);
        for (int step = 0; step < lake_length && missing > 0; ++step) {
            if (try_flood(board, cell, Terrain::water)) --missing;
            cell = cell + offsets[2 * static_cast<std::size_t>(draw(4))];
        }
    }
}

}  // namespace

Map generate_map(const Settings& settings, int colonies, const Draw& draw) {
    Map map{Board({settings.width, settings.height}, colonies)};
    place_nests(map.board, settings.ants, draw);
    place_lakes(map.board, settings.water_percent, draw);
    map.orchards = choose_orchards(map.board, draw);
    for (int grown = 0; grown < settings.fruit; grown += colonies) grow_fruit(map.board, map.orchards, draw);
    return map;
}

}  // namespace formic::colony
