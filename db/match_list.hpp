#pragma once

#include <limits>

#include "db/matches.hpp"

namespace formic::db {

struct MatchQuery {
    std::optional<TournamentId> tournament;
    std::string bot;

    // Not both. With a bot, `clean` and `forfeited` speak of that bot's seat.
    std::optional<MatchState> state;
    std::optional<Status> forfeit;

    MatchId before = std::numeric_limits<MatchId>::max();
    std::size_t limit = 20;
};

// Newest first. The cost follows the limit, not the number of matches stored.
std::vector<MatchId> list_matches(Database& database, const MatchQuery& query);

// Whether anything that could have played goes by this name.
bool is_bot_name(Database& database, std::optional<TournamentId> tournament, std::string_view name);

}  // namespace formic::db
