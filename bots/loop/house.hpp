#pragma once

#include "bots/bot.hpp"

namespace formic::loop {

std::span<const HouseBot> house_bots();

}  // namespace formic::loop
