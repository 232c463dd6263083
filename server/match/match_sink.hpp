#pragma once

#include <functional>
#include <string>

#include "db/match_record.hpp"

namespace formic {

// Where an engine's matches go: to the database, or from a worker to its server. Thread-safe.
class MatchSink {
public:
    // Ties a match's progress to its record.
    using Ticket = std::uint64_t;
    using Stored = std::function<void(MatchId, const MatchRecord&)>;

    virtual ~MatchSink() = default;

    virtual Ticket new_ticket() = 0;

    // Lets a match that is still being played be followed. `replay_bytes` are uncompressed, hold whole steps, and
    // continue those of the ticket's last call. Quick matches never get here. Never blocks.
    virtual void publish(Ticket ticket, const MatchHeader& header, std::string replay_bytes) = 0;

    // Forgets what was published of a match that will not finish.
    virtual void withdraw(Ticket ticket) = 0;

    // May block while the sink is behind. `stored`, if given, is called after the commit, from another thread.
    virtual void store(Ticket ticket, MatchRecord record, Stored stored) = 0;

    // Returns once all that was handed over is committed and its callback has run, or the sink has failed.
    virtual void flush() = 0;
};

}  // namespace formic
