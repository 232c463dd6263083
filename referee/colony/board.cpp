#include "referee/colony/board.hpp"

namespace formic::colony {

bool is_symmetric(const Map& map) {
    const Board& board = map.board;
    bool symmetric = map.schedule.empty();
    for (int seat = 1; seat < board.colonies; ++seat) {
        board.size.for_each_cell([&](Cell cell) {
            const Tile& tile = board[cell];
            const Tile& image = board[board.perspective(seat)(cell)];
            const int nest = tile.nest == nobody ? nobody : tile.nest ^ seat;
            symmetric = symmetric && image.terrain == tile.terrain && image.fruit == tile.fruit && image.nest == nest;
        });
    }
    return symmetric;
}

std::vector<Cell> nest_cells(const Board& board, int seat) {
    const Perspective perspective = board.perspective(seat);
    std::vector<Cell> cells;
    board.size.for_each_cell([&](Cell seen) {
        if (board[perspective(seen)].nest == seat) cells.push_back(perspective(seen));
    });
    return cells;
}

}  // namespace formic::colony
