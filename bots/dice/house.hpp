#pragma once

#include "bots/bot.hpp"

namespace formic::dice {

std::span<const HouseBot> house_bots();

}  // namespace formic::dice
