#pragma once

#include <cstdint>

namespace formic {

// A bot's random numbers: SplitMix64, which gives the same run for a seed on every machine.
class Luck {
public:
    explicit Luck(std::uint64_t seed) : state_(seed) {}

    // In [0, bound).
    int below(int bound) {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return static_cast<int>(((bits >> 32) * bound) >> 32);
    }

    // In [0, 1).
    double fraction() {
        constexpr int steps = 1 << 30;
        return static_cast<double>(below(steps)) / steps;
    }

    bool one_in(int times) { return below(times) == 0; }

private:
    std::uint64_t state_;
};

}  // namespace formic
