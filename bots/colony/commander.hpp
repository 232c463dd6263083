#pragma once

#include <functional>

#include "bots/bot.hpp"
#include "protocol/colony.hpp"

namespace formic::colony {

// Commands a colony for one match.
class Commander {
public:
    virtual ~Commander() = default;

    // `orders` comes with every ant standing still, no note and no overlay.
    virtual void command(const View& view, Orders& orders) = 0;
};

using Appointment = std::function<std::unique_ptr<Commander>(const Briefing&)>;

// A bot that reads and writes the lines, and appoints a new commander for each match.
std::unique_ptr<Bot> bot_commanded_by(Appointment appoint);

}  // namespace formic::colony
