#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/referee/probes/probe.hpp"

namespace formic {
namespace {

// On a small grid, some of these are off it.
std::string random_walls(std::string_view /*input*/, Random& random) {
    std::string answer = "WALLS";
    for (auto left = random.below(30); left > 0; --left) {
        const auto edge = random.below(2 * 6 * 6);
        answer += fmt::format(" {}{},{}", edge < 6 * 6 ? 'H' : 'V', edge % 6, edge / 6 % 6);
    }
    return random.below(4) == 0 ? answer + " # a note" : answer;
}

// A seat learns the puzzle and its own errors, and nothing of the solution or of its rivals' walls.
bool tells_only_of_own_errors(const nlohmann::json& frame, Seat seat, std::string_view input) {
    constexpr std::array<std::string_view, 6> open_verbs{"GAME", "GIVEN", "ROUND", "IGNORED", "GO", "END"};
    return std::ranges::all_of(split_lines(input), [&](std::string_view line) {
        const std::string_view verb = take_word(line);
        const auto take_number = [&] { return parse_number<int>(take_word(line)).value(); };
        if (verb == "ERRORS") return take_number() == frame["seats"][seat]["errors"];
        if (verb != "CLUE") return std::ranges::count(open_verbs, verb) == 1;
        const int x = take_number();
        const int y = take_number();
        return frame["clues"].get<std::string>().at(y * frame["width"].get<int>() + x) == '0' + take_number();
    });
}

}  // namespace

Probe loop_probe() {
    return {"loop", {{"rounds", 3}, {"width", 5}, {"height", 4}}, random_walls, tells_only_of_own_errors};
}

}  // namespace formic
