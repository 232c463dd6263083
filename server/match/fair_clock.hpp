#pragma once

#include <optional>

#include "server/io/event_loop.hpp"
#include "server/process/process_tree.hpp"

namespace formic {

// Times one answer by the wall clock, but gives back what the bot spent waiting for a core.
class FairClock {
public:
    // However loaded the machine, an answer takes at most this many times its limit.
    static constexpr int hard_cap = 10;

    enum class Ruling { in_time, out_idle, out_computing, out_starved };

    void start(Clock::time_point now, Clock::duration limit);

    // What the bot had used when its time began, or as soon after that as we looked.
    void set_baseline(const Usage& usage) { baseline_ = usage; }
    bool has_baseline() const { return baseline_.has_value(); }

    Clock::duration limit() const { return limit_; }
    Clock::duration elapsed(Clock::time_point now) const { return now - started_; }
    Clock::time_point started() const { return started_; }
    Clock::time_point deadline() const { return started_ + limit_; }

    // For a bot with no answer at or past its deadline. Needs a baseline.
    Ruling rule(Clock::time_point now, const Usage& usage, bool is_runnable) const;

private:
    Clock::time_point started_;
    Clock::duration limit_{};
    std::optional<Usage> baseline_;
};

}  // namespace formic
