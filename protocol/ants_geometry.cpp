#include "protocol/ants_geometry.hpp"

namespace formic::ants {

std::vector<Cell> offsets_within(Torus torus, int radius2) {
    std::vector<Cell> offsets;
    for (int down = -(torus.rows - 1) / 2; down <= torus.rows / 2; ++down) {
        if (down * down > radius2) continue;
        for (int across = -(torus.cols - 1) / 2; across <= torus.cols / 2; ++across) {
            if (down * down + across * across <= radius2) offsets.push_back({down, across});
        }
    }
    return offsets;
}

}  // namespace formic::ants
