#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/descriptor.hpp"
#include "server/match/match_spec.hpp"

namespace formic {

class Recorder;

// A remote bot's socket, past its handshake.
struct Connection {
    Descriptor socket;
    std::string unread;  // What it sent after its login.
};

// Yields matches between spawned bots. Its functions are called from any thread, and must not throw or block for long.
class MatchSource {
public:
    virtual ~MatchSource() = default;

    // Nothing if there is no match to play just now; Engine::wake() says when to ask again.
    virtual std::optional<MatchSpec> next() = 0;

    // For each match yielded, once it is committed; void ones too. The engine wakes itself afterwards.
    virtual void stored(MatchId id, const MatchRecord& record) = 0;

    // Instead of stored(), for a match whose typed command turned out not to start. Nothing is stored.
    virtual void cannot_start(const MatchSpec& spec, const std::string& why) = 0;
};

// Plays matches on one thread per core, and hands their records to the recorder. Thread-safe.
class Engine {
public:
    using Stored = std::function<void(MatchId, const MatchRecord&)>;

    // At most `jobs` of the sources' matches run at once.
    Engine(Recorder& recorder, std::size_t jobs);

    // Abandons the matches in progress, and returns once every bot is gone and no callback can follow.
    ~Engine();

    // Sources take turns.
    void add(std::shared_ptr<MatchSource> source);

    // Matches that the source has already yielded still finish.
    void remove(const MatchSource& source);

    void wake();

    // Starts a match at once, beside the sources'. `connections` are for the seats without a program, in order.
    void play(MatchSpec spec, std::vector<Connection> connections, Stored stored);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// How many cores this process may use.
std::size_t core_count();

}  // namespace formic
