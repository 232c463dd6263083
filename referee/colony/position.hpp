#pragma once

#include "protocol/colony.hpp"
#include "referee/colony/board.hpp"
#include "referee/colony/scent.hpp"

namespace formic::colony {

struct Ant {
    Cell cell;
    bool carrying = false;
    int since_nest = 0;
};

struct Colony {
    int seat = 0;
    std::vector<Cell> nest;
    std::vector<Ant> ants;  // By number. None once the colony has forfeited.
    int score = 0;
    int rounds = 0;
    int moves = 0;
    std::vector<Blocked> blocked;  // In the last round.
    Overlay overlay;               // In the colony's own frame. Kept only when narrating.

    bool has_forfeited() const { return ants.empty(); }
};

// All that the rules act on, and all that there is to see.
struct Position {
    // With each colony's ants in its nest.
    Position(Board start, const Settings& settings);

    void add_ant(int seat, const Ant& ant);
    void remove_ants(int seat);

    const Ant& ant_on(const Tile& tile) const { return colonies[tile.ant].ants[tile.number]; }

    Board board;
    ScentField scent;
    std::vector<Colony> colonies;
    int round = 0;  // How many have been played.
};

}  // namespace formic::colony
