#include "referee/colony/position.hpp"

namespace formic::colony {

Position::Position(Board start, const Settings& settings) : board(std::move(start)), scent(board.size, settings) {
    for (int seat = 0; seat < board.colonies; ++seat) {
        colonies.push_back({.seat = seat, .nest = nest_cells(board, seat)});
        for (int number = 0; number < settings.ants; ++number) add_ant(seat, {colonies[seat].nest.at(number)});
    }
}

void Position::add_ant(int seat, const Ant& ant) {
    board[ant.cell].ant = seat;
    board[ant.cell].number = colonies[seat].ants.size();
    colonies[seat].ants.push_back(ant);
}

void Position::remove_ants(int seat) {
    for (const Ant& ant : colonies[seat].ants) board[ant.cell].ant = nobody;
    colonies[seat].ants.clear();
}

}  // namespace formic::colony
