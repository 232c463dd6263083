#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/status.hpp"

namespace formic {

// A keyed stream of draws, the same on every machine. One purpose's draws say nothing about another's, or the seed.
class Random {
public:
    Random(Seed seed, std::string_view purpose, std::uint64_t index = 0);

    // Starts over on another of this purpose's streams; cheaper than a new Random.
    void jump_to(std::uint64_t index);

    std::uint64_t next();

    // Uniform in [0, bound).
    std::uint64_t below(std::uint64_t bound);

    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
    }

private:
    std::array<unsigned char, 32> key_{};
    std::uint64_t index_ = 0;
    std::uint64_t next_block_ = 0;
    std::array<unsigned char, 64> block_{};
    std::size_t used_ = 64;
};

// From the system's entropy.
Seed unguessable_seed();

}  // namespace formic
