#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "db/match_record.hpp"

namespace formic {

// The one writer of matches: a thread that commits them in groups. Thread-safe.
class Recorder {
public:
    // Ties a match's progress to its record.
    using Ticket = std::uint64_t;
    using Stored = std::function<void(MatchId, const MatchRecord&)>;

    // `failed` is called once, from the writer's thread, if a commit fails (a full disk). Nothing is stored after that.
    // `published`, if given, is called from there too, with the id of each running match once it can be followed.
    Recorder(const std::filesystem::path& data_folder, std::function<void(const std::string& why)> failed,
             std::function<void(MatchId)> published = {});

    // Commits what was handed over, and withdraws the matches still running.
    ~Recorder();

    Ticket new_ticket();

    // Gives a match that is still being played an id, so that it can be followed. `replay_bytes` are uncompressed,
    // hold whole steps, and continue those of the ticket's last call. Quick matches never get here. Never blocks.
    void publish(Ticket ticket, const MatchHeader& header, std::string replay_bytes);

    // Forgets what was published of a match that will not finish.
    void withdraw(Ticket ticket);

    // Blocks while the queue is full. `stored` is called from the writer's thread, after the commit.
    void store(Ticket ticket, MatchRecord record, Stored stored);

    // Returns once all that was handed over is committed and its callback has run, or the writer has failed.
    void flush();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace formic
