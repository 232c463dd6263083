#include "referee/flag/cycles.hpp"

#include <algorithm>

namespace formic::flag {

std::optional<LimitCycle> find_limit_cycle(std::span<const Pose> poses) {
    constexpr int laps = 3;
    constexpr int fewest_turns = 12;
    constexpr int longest = 600;
    const int turns = static_cast<int>(poses.size()) - 1;
    for (int length = 1; length <= std::min(turns / laps, longest); ++length) {
        int first = turns - length + 1;
        while (first > 0 && poses[first - 1] == poses[first - 1 + length]) --first;
        if (turns - first >= std::max(laps * length, fewest_turns)) return LimitCycle{length, first + 1};
    }
    return std::nullopt;
}

bool continues(LimitCycle cycle, std::span<const Pose> poses) {
    return poses.back() == poses[poses.size() - 1 - cycle.length];
}

}  // namespace formic::flag
