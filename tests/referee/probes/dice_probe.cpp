#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/referee/probes/probe.hpp"

namespace formic {
namespace {

std::string random_decision(std::string_view /*input*/, Random& random) {
    return random.below(4) == 0 ? "save # enough" : "ROLL";
}

// Only the future is hidden: a seat gets the scores and the throw just made, and no other line.
bool tells_only_the_present(const nlohmann::json& frame, Seat seat, std::string_view input) {
    const std::string scores = fmt::format(" {} {} ", frame["scores"][seat].dump(), frame["scores"][1 - seat].dump());
    const std::array allowed{"TURN" + scores, "WIN" + scores, "DEF" + scores, "THRW " + frame["die"].dump() + " "};
    return std::ranges::all_of(split_lines(input), [&](std::string_view line) {
        return std::ranges::any_of(allowed, [&](const std::string& start) { return line.starts_with(start); });
    });
}

}  // namespace

Probe dice_probe() { return {"dice", {{"target", 20}}, random_decision, tells_only_the_present}; }

}  // namespace formic
