#pragma once

#include "bots/colony/commander.hpp"
#include "bots/luck.hpp"

namespace formic::colony {

// Sends every ant in a random direction. It scores only by stumbling on a fruit, and then into its nest.
class RandomWalker final : public Commander {
public:
    explicit RandomWalker(const Briefing& briefing) : luck_(briefing.bot_seed) {}

    void command(const View& /*view*/, Orders& orders) override {
        for (auto& step : orders.steps) step = directions[luck_.below(directions.size())];
    }

private:
    Luck luck_;
};

}  // namespace formic::colony
