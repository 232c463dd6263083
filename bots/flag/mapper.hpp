#pragma once

#include "bots/flag/bearings.hpp"
#include "bots/flag/chart.hpp"

namespace formic::flag {

// Makes up for the coordinates that it is never told. It knows which of its commands succeeded, so it knows where it is
// relative to its start: dead reckoning. With that, all it sees fits into one chart, and it can plan shortest ways.
class Mapper {
public:
    Command decide(const Briefing& briefing, const View& view);

private:
    void reckon(const View& view);
    void look_around(const View& view);
    Command follow(const std::vector<Heading>& route, const View& view) const;
    bool claim_double(const Briefing& briefing, int turn);

    Pose pose_;
    Command last_command_;
    Chart chart_;
    Bearings bearings_;
    std::optional<Hex> goal_;  // Once it is known.
    int doubles_used_ = 0;
    int next_double_ = 1;  // The earliest turn.
};

}  // namespace formic::flag
