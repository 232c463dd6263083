#include "protocol/colony_overlay.hpp"

#include <doctest/doctest.h>

#include "protocol/colony.hpp"

namespace formic::colony {

TEST_CASE("an overlay is read as it was written") {
    const Overlay overlay{{{{1, 2}, {2, 3}}, {{0, 0}}}, {{{4, 1}, 9}, {{5, 1}, 1}, {{0, 2}, 3}}};
    std::string line;
    write(line, Orders{{Direction::n}, "hello", overlay});
    CHECK(line == "MOVE 0:N | PATH 1,2 2,3 PATH 0,0 HEAT 4,1:91 0,2:3 # hello\n");
    CHECK(parse_overlay(parse_move(line)->overlay.value(), {6, 4}) == overlay);
}

TEST_CASE("an overlay that would be too long is written in part") {
    const Size size{longest_side, longest_side};
    Overlay overlay;
    size.for_each_cell([&](Cell cell) { overlay.heat.push_back({cell, 5}); });
    std::string line = "MOVE";
    write(line, overlay);
    CHECK(parse_overlay(parse_move(line)->overlay.value(), size).value().heat.size() > 7000);
}

}  // namespace formic::colony
