#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/descriptor.hpp"
#include "server/match/match_runner.hpp"
#include "server/match/match_sink.hpp"

namespace formic {

// A remote bot's socket, past its handshake.
struct Connection {
    Descriptor socket;
    std::string unread;  // What it sent after its login.
};

// Plays matches on one thread per core, and hands their records to the sink. Thread-safe.
class Engine final : public MatchRunner {
public:
    using Stored = MatchSink::Stored;

    // A part of this machine.
    struct Share {
        std::vector<int> cpus;
        std::size_t engines = 1;  // Among which the room for idle bots is divided.
    };

    // At most `jobs` of the sources' matches run at once.
    Engine(MatchSink& sink, std::size_t jobs);
    Engine(MatchSink& sink, std::size_t jobs, Share share);

    // Abandons the matches in progress, and returns once every bot is gone and no callback can follow.
    ~Engine() override;

    void wake() override;
    std::size_t capacity() const override;

    // Starts a match at once, beside the sources'. `connections` are for the seats without a program, in order.
    void play(MatchSpec spec, std::vector<Connection> connections, Stored stored);

    // How many matches are in progress.
    std::size_t playing() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// How many cores this process may use.
std::size_t core_count();

}  // namespace formic
