#include "server/tournament/errands.hpp"

#include "common/error.hpp"
#include "server/log.hpp"

namespace formic {

Errands::Errands() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Errands::post(std::function<void()> errand, Clock::time_point when) {
    const std::scoped_lock lock(mutex_);
    errands_.emplace(when, std::move(errand));
    posted_.notify_one();
}

void Errands::close() { thread_ = {}; }

void Errands::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [&] { return !errands_.empty(); }) && !stop.stop_requested()) {
        if (const auto due = errands_.begin()->first; due > Clock::now()) {
            posted_.wait_until(lock, stop, due, [&] { return errands_.begin()->first < due; });
            continue;
        }
        const auto errand = errands_.extract(errands_.begin());
        lock.unlock();
        try {
            errand.mapped()();
        } catch (const Error& error) {
            log_error("a chore failed", {{"cause", error.what()}});
        }
        lock.lock();
    }
}

}  // namespace formic
