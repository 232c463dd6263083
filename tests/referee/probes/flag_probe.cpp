#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/referee/probes/probe.hpp"

namespace formic {
namespace {

// It often walks into things, and asks for more double actions than it may have.
std::string random_command(std::string_view /*input*/, Random& random) {
    constexpr std::array<std::string_view, 4> rotations{"", "", " LEFT", " RIGHT"};
    std::string command = random.below(4) == 0 ? "MOVE" : "MOVE STEP";
    command += rotations[random.below(4)];
    if (random.below(4) == 0) command += " AGAIN";
    return random.below(8) == 0 ? command + " # a note" : command;
}

// The lines about its 18 tiles, worked out from a frame with none of the referee's code.
std::string expected_tiles(const nlohmann::json& frame, Seat seat) {
    const std::string tiles = frame["tiles"];
    const nlohmann::json& robot = frame["robots"][seat];
    std::string blocked = "BLOCKED";
    std::string goal = "GOAL";
    std::string footprint = "FOOTPRINT";
    for (const int tile : robot["sight"]) {
        const char symbol = tile < 0 ? '#' : tiles[tile];
        const auto is_crossed = [](char other) { return other >= 'a'; };
        const int turn =
            is_crossed(symbol)
                ? frame["footprints"][std::count_if(tiles.begin(), tiles.begin() + tile, is_crossed)].get<int>()
                : 0;
        const bool is_rivals = symbol == (seat == 0 ? 'b' : 'a');
        const bool is_fresh = is_rivals && frame["robots"][1 - seat]["turns"].get<int>() - turn < frame["trail"];
        blocked += fmt::format(" {:d}", symbol == '#' || is_fresh);
        goal += fmt::format(" {:d}", tile == robot["goal"]);
        footprint += fmt::format(" {}", is_rivals ? 32767 : turn);
    }
    return fmt::format("{}\n{}\n{}\nGO\n", blocked, goal, footprint);
}

bool tells_only_of_tiles_in_sight(const nlohmann::json& frame, Seat seat, std::string_view input) {
    for (const std::string_view verb : {"GAME ", "TURN ", "END "}) {
        if (input.starts_with(verb)) input.remove_prefix(input.find('\n') + 1);
    }
    return input.empty() || input == expected_tiles(frame, seat);
}

}  // namespace

Probe flag_probe() {
    return {"flag", {{"turns", 25}, {"width", 10}, {"height", 5}}, random_command, tells_only_of_tiles_in_sight};
}

}  // namespace formic
