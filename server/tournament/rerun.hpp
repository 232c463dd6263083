#pragma once

#include <optional>
#include <string>

#include "referee/replay.hpp"
#include "server/match/match_spec.hpp"

namespace formic {

struct Divergence {
    int turn = 0;
    std::string input;  // What the seat had been sent since its last answer.
    Reply then;
    Reply now;
};

struct Rerun {
    int agreed = 0;  // Replies that came out as in the match.
    std::optional<Divergence> divergence;
    SeatRecord bot;  // Its status, detail and stderr.
};

// Feeds the program at `seat` of `spec` what that seat was sent in the replay, until one of its replies differs.
// Throws Error if it cannot be started.
Rerun rerun(const Replay& replay, const MatchSpec& spec, Seat seat);

}  // namespace formic
