#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "server/match/engine.hpp"

namespace formic {

// A few unrated matches that show whether a bot works.
struct Trial {
    MatchSpec spec;        // The bot is in seat 0, its opponents in the others. The seed goes up by one a match.
    bool thorough = true;  // Else one match only. Needs an engine with one job, to meet the same process again.
};

// Something that the bot's author should know. It may quote the bot, so it is for the author alone.
struct Finding {
    bool fatal = false;  // A forfeit, rather than a warning.
    MatchId match = 0;
    std::string problem;
    std::string advice;
    std::string detail;  // Printable; may have several lines.
};

struct TrialMatch {
    MatchId id = 0;
    Seat seat = 0;
    std::vector<SeatRecord> seats;
};

struct TrialReport {
    std::vector<TrialMatch> matches;
    std::vector<Finding> findings;

    bool passed() const;
};

// Blocks while the bot plays from each seat, until it forfeits. A bot that allows reuse plays on in one process.
// Throws Error if the host cannot play a match, or on a request to stop.
TrialReport run_trial(Engine& engine, const Trial& trial, const std::stop_token& stop = {});

// The findings, as lines for a terminal or a submission's log.
std::string describe(const std::vector<Finding>& findings);

}  // namespace formic
