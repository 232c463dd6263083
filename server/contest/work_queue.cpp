#include "server/contest/work_queue.hpp"

#include "server/cluster/persistence.hpp"
#include "server/log.hpp"

namespace formic {
namespace {

void logging_failure(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        log_error("a chore failed", {{"cause", error.what()}});
    }
}

}  // namespace

WorkQueue::WorkQueue(std::size_t threads) {
    while (threads_.size() < threads) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

WorkQueue::~WorkQueue() {
    for (std::jthread& thread : threads_) thread.request_stop();
}

void WorkQueue::add(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    added_.notify_one();
}

std::size_t WorkQueue::waiting() const {
    const std::lock_guard lock(mutex_);
    return jobs_.size();
}

void WorkQueue::work(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        added_.wait(lock, stop, [this] { return !jobs_.empty(); });
        if (stop.stop_requested()) return;
        const Job job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        logging_failure([&] { job(stop); });
    }
}

std::jthread repeat_every(std::chrono::milliseconds rest, std::function<void()> chore) {
    return std::jthread([rest, chore = std::move(chore)](const std::stop_token& stop) {
        for (pause_for(rest, stop); !stop.stop_requested(); pause_for(rest, stop)) logging_failure(chore);
    });
}

}  // namespace formic
