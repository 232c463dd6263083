#pragma once

#include <functional>

#include "bots/bot.hpp"
#include "protocol/dice.hpp"

namespace formic::dice {

// All that a decision can depend on.
struct Position {
    int saved = 0;
    int unsaved = 0;
    int theirs = 0;
};

using Strategy = std::function<Decision(const Position&)>;

// A bot that follows the match and leaves each decision to `strategy`.
std::unique_ptr<Bot> bot_playing(Strategy strategy);

}  // namespace formic::dice
