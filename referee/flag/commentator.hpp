#pragma once

#include "referee/flag/cycles.hpp"
#include "referee/flag/race.hpp"
#include "referee/steps.hpp"

namespace formic::flag {

// Puts the race into the match log.
class Commentator {
public:
    Commentator(const Race& race, Narrator narrator) : race_(race), narrator_(narrator) {}

    void tell_command(Seat seat, Command command) const;
    void tell_failure(Seat seat, Failure failure) const;
    void tell_refused_double(Seat seat) const;

    // After each of the robot's turns: when it is caught in a limit cycle, and when it gets out.
    void tell_cycle(Seat seat);

private:
    std::string whereabouts(Seat seat) const;

    const Race& race_;
    Narrator narrator_;
    std::array<std::optional<LimitCycle>, 2> cycles_;
};

}  // namespace formic::flag
