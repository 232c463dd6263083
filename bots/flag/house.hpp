#pragma once

#include "bots/bot.hpp"

namespace formic::flag {

std::span<const HouseBot> house_bots();

}  // namespace formic::flag
