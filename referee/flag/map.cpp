#include "referee/flag/map.hpp"

namespace formic::flag {

Heading heading_towards(Hex from, Hex to) {
    const auto advance = [&](Heading heading, int sixths) { return advance_along(turned(heading, sixths), to - from); };
    Heading heading = 0;
    while (heading < heading_count - 1 &&
           (advance(heading, 0) < advance(heading, 1) || advance(heading, 0) <= advance(heading, -1))) {
        ++heading;
    }
    return heading;
}

std::vector<bool> reachable_from(const Map& map, Hex start) {
    std::vector<bool> reached(map.obstacles.size());
    for (std::vector<Hex> pending{start}; !pending.empty();) {
        const Hex place = pending.back();
        pending.pop_back();
        if (map.is_obstacle(place) || reached[map.tile_at(place)]) continue;
        reached[map.tile_at(place)] = true;
        for (Heading heading = 0; heading < heading_count; ++heading) pending.push_back(place + step_towards(heading));
    }
    return reached;
}

}  // namespace formic::flag
