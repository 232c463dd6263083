#pragma once

#include <optional>
#include <string>

#include "protocol/colony_geometry.hpp"

// What a bot draws on the board for spectators, after `|` in its answer. The rules take no notice of it.
namespace formic::colony {

inline constexpr std::size_t longest_overlay = 8192;  // In bytes.
inline constexpr int hottest = 9;

struct Heat {
    Cell cell;
    int level = 0;  // From 1 to `hottest`.

    bool operator==(const Heat&) const = default;
};

struct Overlay {
    std::vector<std::vector<Cell>> paths;
    std::vector<Heat> heat;  // Shortest to write in reading order.

    bool operator==(const Overlay&) const = default;
};

// Appends ` | PATH ... HEAT ...`, leaving out whatever would make it too long.
void write(std::string& text, const Overlay& overlay);

// Takes what follows the `|`. Nothing if it is too long, is malformed or leaves the board.
std::optional<Overlay> parse_overlay(std::string_view text, Size size);

}  // namespace formic::colony
