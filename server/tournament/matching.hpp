#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace formic {

// What it costs to pair two places of a list, the earlier given first; nothing if they must not be paired.
using PairingCost = std::function<std::optional<unsigned>(std::size_t, std::size_t)>;

// Gives each of an even number of places a partner, keeping the highest cost as low as it can be, and partners close
// together. Returns each place's partner. Some way to pair them all must exist.
std::vector<std::size_t> pair_neighbours(std::size_t places, const PairingCost& cost);

}  // namespace formic
