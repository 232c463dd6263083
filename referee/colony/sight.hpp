#pragma once

#include "referee/colony/position.hpp"

namespace formic::colony {

// Works out what a seat may know. Its cost follows the cells seen, whatever the size of the board.
class Sight {
public:
    Sight(Size size, int vision) : vision_(vision), things_(size.area()), scents_(size.area()) {}

    // For the coming round. Valid until the next call.
    const View& view(const Position& position, int seat);

private:
    using Line = std::array<std::uint64_t, longest_side / 64>;  // A bit for each x, or for each y.

    void look_around(Size size, Cell centre);
    void report_cells_seen(const Position& position, int seat);
    void report_thing(const Position& position, int seat, Cell cell, Cell seen_as);

    int vision_;
    View view_;
    std::vector<Cell> things_;  // Room to work in, as is the next.
    std::vector<SeenScent> scents_;

    // The cells in sight, as the seat sees them, so that reading the bits in turn gives its reading order.
    std::array<Line, longest_side> seen_{};
    Line rows_seen_{};
};

}  // namespace formic::colony
