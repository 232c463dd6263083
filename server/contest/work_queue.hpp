#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace formic {

// Runs jobs in order, on threads of its own. Destroying it asks the running ones to stop, and drops the rest.
class WorkQueue {
public:
    using Job = std::function<void(const std::stop_token&)>;

    explicit WorkQueue(std::size_t threads);
    ~WorkQueue();

    void add(Job job);
    std::size_t waiting() const;

private:
    void work(const std::stop_token& stop);

    mutable std::mutex mutex_;
    std::condition_variable_any added_;
    std::deque<Job> jobs_;
    std::vector<std::jthread> threads_;
};

// Runs `chore` again and again, with a rest in between, until the thread is destroyed.
std::jthread repeat_every(std::chrono::milliseconds rest, std::function<void()> chore);

}  // namespace formic
