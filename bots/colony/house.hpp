#pragma once

#include "bots/bot.hpp"

namespace formic::colony {

std::span<const HouseBot> house_bots();

}  // namespace formic::colony
