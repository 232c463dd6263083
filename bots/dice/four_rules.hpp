#pragma once

#include "bots/dice/strategy.hpp"

namespace formic::dice {

// Rolls if any of four rules of thumb says so, and otherwise saves. `dice-trainer four-rules` finds the thresholds.
struct FourRules {
    int safe_lead = 10;
    int short_finish = 6;
    int decent_turn = 12;
    int target = standard_target;

    Decision operator()(const Position& position) const {
        const int total = position.saved + position.unsaved;
        const bool has_nothing_to_lose = position.unsaved == 0;
        // Saving hands over the die, so it takes a lead to be left with the better chances.
        const bool has_worse_chances = total - position.theirs < safe_lead;
        const bool can_finish = target - total <= short_finish;
        const bool is_poor_turn = position.unsaved < decent_turn;
        const bool rolls = has_nothing_to_lose || has_worse_chances || can_finish || is_poor_turn;
        return rolls ? Decision::roll : Decision::save;
    }

    bool operator==(const FourRules&) const = default;
};

}  // namespace formic::dice
