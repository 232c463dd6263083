#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace formic {

// How long a bot took to answer, as a histogram.
class AnswerTimes {
public:
    void add(std::chrono::microseconds time);
};

}  // namespace formic
