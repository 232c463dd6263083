#pragma once

#include <chrono>

namespace formic::loop {

// When a bot should stop thinking and answer: with half of its time to spare.
class Deadline {
public:
    explicit Deadline(std::chrono::microseconds turn_limit) : end_(std::chrono::steady_clock::now() + turn_limit / 2) {}

    bool has_passed() const { return std::chrono::steady_clock::now() >= end_; }

private:
    std::chrono::steady_clock::time_point end_;
};

}  // namespace formic::loop
