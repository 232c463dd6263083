#pragma once

#include <cstddef>
#include <optional>

namespace formic {

struct Terminal {
    std::size_t rows = 24;
    std::size_t columns = 80;
    bool colour = true;
};

// Nothing unless the descriptor leads to a terminal that can move its cursor.
std::optional<Terminal> terminal_at(int descriptor);

}  // namespace formic
