#pragma once

#include <optional>
#include <vector>

#include "db/match_record.hpp"
#include "referee/game.hpp"
#include "server/process/program.hpp"

namespace formic {

// A bot that can be seated. Its name is in the match's Setup.
struct Entrant {
    VersionId version = 0;
    std::optional<Program> program;          // Nothing for a remote bot, which brings its own connection.
    std::chrono::milliseconds extra_time{};  // For every answer, on top of the limit: a person needs it.
};

// All that is needed to play one match.
struct MatchSpec {
    Setup setup;
    std::vector<Entrant> seats;
    std::optional<Fixture> fixture;
    ResourceLimits limits;
};

}  // namespace formic
