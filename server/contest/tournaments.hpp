#pragma once

#include <map>

#include "server/contest/tournament_order.hpp"
#include "server/tournament/tournament.hpp"

namespace formic {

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

    struct Status {
        Bulletin bulletin;
        std::size_t jobs = 0;  // How many of its matches can be played at once just now.
    };
    Status status(const std::string& name);

    std::size_t count();

    // Lets go of those that have ended, and logs how.
    void tidy();

private:
    MatchRunner& runner_of(const Tournament& tournament) const;
    std::shared_ptr<Tournament> find_running(const std::string& name);
    void run(std::shared_ptr<Tournament> tournament);

    const Facilities& facilities_;
    const Arenas& arenas_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Tournament>> running_;
    std::map<std::string, std::string> failures_;  // Of those that have ended since the server started.
};

}  // namespace formic
