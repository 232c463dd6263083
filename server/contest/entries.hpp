#pragma once

#include "db/arenas.hpp"
#include "server/contest/config.hpp"
#include "server/results/viewer.hpp"

// The rules on who may enter which bot. They need only the database, so they hold with or without a server.
// Each function throws if the rules are against it.
namespace formic {

db::Admission admission_to(db::Database& database, const std::string& arena);

// The organiser may always act; contestants only while the arena is open.
void require_open(db::Database& database, const std::string& arena, const Viewer& actor);
void set_arena_closed(db::Database& database, const std::string& arena, bool closed);

// The field of a closed arena is not final until the last uploads have been judged.
void require_settled(db::Database& database, const std::string& arena);

// As the server last ran the arena.
Conditions arena_conditions(db::Database& database, const std::string& arena);

db::Bot bot_named(db::Database& database, const std::string& arena, const std::string& name);

// Whether a bot, a contestant or a house bot goes by this name, in any letter case.
bool is_registered_name(db::Database& database, const ArenaConfig& arena, const std::string& name);

// The actor's own bot of this name, which is added if the name is free. Call it within a transaction.
db::Bot claim_bot(db::Database& database, const ArenaConfig& arena, const Viewer& actor, const std::string& name);

// A disabled bot leaves the ladder, the leaderboard and later finals. Its results stay.
db::Bot set_bot_disabled(db::Database& database, const Viewer& actor, const std::string& arena, const std::string& name,
                         bool disabled);

// Makes the arena's leaderboard show the versions that are in play.
void list_entrants(db::Database& database, const std::string& arena, TournamentId ladder);

}  // namespace formic
