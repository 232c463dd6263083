#pragma once

#include "db/test_matches.hpp"
#include "server/contest/arena.hpp"
#include "server/contest/work_queue.hpp"
#include "server/results/viewer.hpp"

namespace formic {

// The version that `bot` means: "NAME" for the current one, or "NAME@3" for an accepted one of the asker's own.
VersionId sparring_version(db::Database& database, const Arena& arena, const Viewer& asker, const std::string& bot);

// Plays the unrated matches that contestants ask for, a few at a time. Thread-safe.
class Sparring {
public:
    explicit Sparring(const Facilities& facilities);

    // `bot` must be the asker's. Both are as sparring_version() reads them.
    db::TestMatch request(db::Database& database, const Arena& arena, const Viewer& asker, const std::string& bot,
                          const std::string& opponent);

private:
    void play(db::TestMatch test, const Arena& arena, VersionId bot, VersionId opponent, const std::stop_token& stop);

    const Facilities& facilities_;
    WorkQueue queue_;
};

}  // namespace formic
