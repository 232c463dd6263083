#pragma once

#include <array>
#include <compare>
#include <cstdlib>

// Hexagonal tiles in axial coordinates: q grows east, and r south-east.
namespace formic::flag {

struct Hex {
    int q = 0;
    int r = 0;

    auto operator<=>(const Hex&) const = default;
};

constexpr Hex operator+(Hex a, Hex b) { return {a.q + b.q, a.r + b.r}; }
constexpr Hex operator-(Hex a, Hex b) { return {a.q - b.q, a.r - b.r}; }

inline int steps_between(Hex a, Hex b) {
    const Hex way = b - a;
    return (std::abs(way.q) + std::abs(way.r) + std::abs(way.q + way.r)) / 2;
}

// 0 to 5, clockwise from east.
using Heading = int;

inline constexpr int heading_count = 6;

// `sixths` runs clockwise, from -6.
constexpr Heading turned(Heading heading, int sixths) { return (heading + sixths + heading_count) % heading_count; }

constexpr Hex step_towards(Heading heading) {
    constexpr std::array<Hex, heading_count> steps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
    return steps[heading];
}

// How far `way` leads along a heading, in half tiles; 0 if it is exactly sideways.
constexpr int advance_along(Heading heading, Hex way) {
    const Hex step = step_towards(heading);
    return way.q * (2 * step.q + step.r) + way.r * (2 * step.r + step.q);
}

struct Pose {
    Hex place;
    Heading heading = 0;

    bool operator==(const Pose&) const = default;
};

inline constexpr int tiles_in_sight = 18;

// Tiles 0 to 5 run clockwise from straight ahead; 6 + 2d is two steps in direction d, and 7 + 2d lies between
// directions d and d + 1.
constexpr Hex place_of_tile(Pose pose, int tile) {
    if (tile < heading_count) return pose.place + step_towards(turned(pose.heading, tile));
    const Heading first = turned(pose.heading, (tile - heading_count) / 2);
    return pose.place + step_towards(first) + step_towards(turned(first, tile % 2));
}

}  // namespace formic::flag
