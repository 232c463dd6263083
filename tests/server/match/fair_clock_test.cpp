#include "server/match/fair_clock.hpp"

#include <doctest/doctest.h>

namespace formic {

TEST_CASE("past the deadline, only time spent waiting for a core is given back") {
    using enum FairClock::Ruling;
    using Ms = std::chrono::milliseconds;
    struct Row {
        const char* bot;
        int elapsed, own_cpu, reaped_cpu, queued;
        bool is_runnable;
        FairClock::Ruling ruling;
    };
    for (const Row& row : std::initializer_list<Row>{
             {"sleeps", 100, 1, 1, 0, false, out_idle},
             {"spins", 100, 100, 100, 0, true, out_computing},
             {"spins in children that it has reaped", 100, 1, 100, 0, true, out_computing},
             {"spins in children that nobody reaps", 100, 100, 1, 0, true, out_computing},
             {"is waiting for a core", 400, 50, 50, 0, true, in_time},
             {"waited for a core, and now sleeps", 130, 1, 1, 40, false, in_time},
             {"waited for a core, and slept too long", 140, 1, 1, 40, false, out_idle},
             {"never gets a core", 1000, 50, 50, 900, true, out_starved},
         }) {
        CAPTURE(row.bot);
        const Ms before(7000);
        FairClock clock;
        clock.start({}, Ms(100));
        clock.set_baseline({before, before, before});
        const Usage usage{before + Ms(row.own_cpu), before + Ms(row.reaped_cpu), before + Ms(row.queued)};
        CHECK(clock.rule(Clock::time_point(Ms(row.elapsed)), usage, row.is_runnable) == row.ruling);
    }
}

}  // namespace formic
