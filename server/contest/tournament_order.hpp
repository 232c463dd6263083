#pragma once

#include "server/contest/arena.hpp"
#include "server/tournament/adjustments.hpp"
#include "server/tournament/plan.hpp"

namespace formic {

// What the organiser asks of a server. All else is as in the first arena named, or as the game has it.
struct TournamentOrder {
    std::string game;  // Empty for that arena's.

    // "@ARENA", "@ARENA/BOT", "house:NAME" or "NAME=source:HASH": nothing that names a command or a file.
    std::vector<std::string> bots;

    TournamentFormat format = TournamentFormat::round_robin;
    std::int64_t games = 0;
    std::optional<Seed> seed;
    bool mirrored = true;
    Hypotheses hypotheses;
    std::string maps;  // "final", "arena" or "generated". Empty for the final's if there are any, else the arena's.
    Adjustments adjustments;
};

// The first that it names; null if it names none. Throws NotFound.
const Arena* arena_of(const TournamentOrder& order, const Arenas& arenas);

// Settled. Throws UsageError or Error.
Plan plan_for(const TournamentOrder& order, const Arenas& arenas, db::Database& database);

}  // namespace formic
