#pragma once

#include <map>

#include "server/contest/arena.hpp"
#include "server/tournament/tournament.hpp"

namespace formic {

// What the organiser asks for. All else is as in the arena that the bots come from.
struct TournamentOrder {
    std::vector<std::string> bots;  // "@ARENA", "@ARENA/BOT" or "house:NAME": nothing that names a command or a file.
    TournamentFormat format = TournamentFormat::round_robin;
    std::int64_t games = 0;
    std::optional<Seed> seed;
    std::string maps;  // "final", "arena" or "generated". Empty for the final's if there are any, else the arena's.
    std::vector<MapFile> map_files;  // Instead of any of those.
};

struct Estimate {
    std::size_t bots = 0;
    std::int64_t matches = 0;
    std::optional<double> seconds;  // By the pace of the arena's ladder, once that has played.
};

// The tournaments that a server runs beside its ladders. Thread-safe.
class Tournaments {
public:
    // Resumes those that an earlier run of the server left unfinished.
    Tournaments(const Facilities& facilities, const Arenas& arenas);

    Estimate estimate(db::Database& database, const TournamentOrder& order) const;

    // Returns its name, which is chosen if `name` is empty.
    std::string start(db::Database& database, const std::string& name, const TournamentOrder& order);

    void stop(const std::string& name);
    void resume(const std::string& name);

    // Lets go of those that have ended, and logs how.
    void tidy();

private:
    const Arena& arena_of(const TournamentOrder& order) const;
    Plan plan_for(db::Database& database, const TournamentOrder& order) const;
    void run(std::shared_ptr<Tournament> tournament);

    const Facilities& facilities_;
    const Arenas& arenas_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Tournament>> running_;
};

}  // namespace formic
