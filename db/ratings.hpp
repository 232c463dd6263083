#pragma once

#include "db/database.hpp"
#include "db/match_record.hpp"

namespace formic::db {

struct Rating {
    VersionId version = 0;
    double rating = 0;
    double margin = 0;           // Half the width of the 95% interval.
    bool close_to_next = false;  // The data cannot yet separate it from the next lower one.
};

// The ratings of a tournament's active entrants, as of one revision.
struct Fit {
    std::int64_t revision = 0;
    Time time;
    std::vector<Rating> ratings;
};

std::optional<Fit> cached_fit(Database& database, TournamentId id);

// Does nothing if a fit of this revision or a later one is cached.
void cache_fit(Database& database, TournamentId id, const Fit& fit);

struct RatingPoint {
    std::int64_t matches = 0;
    Time time;
    double rating = 0;
    double margin = 0;
};

// A version gets a point once its matches have grown by a twentieth, so a billion matches leave under 400 points.
void add_to_history(Database& database, TournamentId id, const Fit& fit);

// Oldest first.
std::vector<RatingPoint> rating_history(Database& database, TournamentId id, VersionId version);

}  // namespace formic::db
