#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace formic {

// Runs small jobs on a thread of its own, for callers that must not block. An Error in one is logged. Thread-safe.
class Errands {
public:
    using Clock = std::chrono::steady_clock;

    Errands();

    void post(std::function<void()> errand, Clock::time_point when = Clock::now());

    // Waits for the errand in progress, and drops the rest.
    void close();

private:
    void run(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::multimap<Clock::time_point, std::function<void()>> errands_;
    std::jthread thread_;
};

}  // namespace formic
