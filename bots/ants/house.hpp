#pragma once

#include "bots/bot.hpp"

namespace formic::ants {

std::span<const HouseBot> house_bots();

}  // namespace formic::ants
