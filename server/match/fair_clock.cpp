#include "server/match/fair_clock.hpp"

namespace formic {

void FairClock::start(Clock::time_point now, Clock::duration limit) {
    started_ = now;
    limit_ = limit;
    baseline_.reset();
}

FairClock::Ruling FairClock::rule(Clock::time_point now, const Usage& usage, bool is_runnable) const {
    if (usage.cpu_since(*baseline_) >= limit_) return Ruling::out_computing;
    // The kernel books a wait only once it ends, so for a runnable bot the queued time would be too low.
    const auto queued = usage.queued - baseline_->queued;
    if (!is_runnable && elapsed(now) - queued >= limit_) return Ruling::out_idle;
    return elapsed(now) >= hard_cap * limit_ ? Ruling::out_starved : Ruling::in_time;
}

}  // namespace formic
