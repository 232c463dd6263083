#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "common/descriptor.hpp"
#include "server/match/engine.hpp"
#include "server/results/recorder.hpp"

namespace formic {

// An engine and a recorder for one command, whose main thread waits here. Ctrl-C, SIGTERM and SIGHUP end the wait
// instead of the process, so that all bots are gone and all finished matches are stored when this is destroyed.
class Session {
public:
    enum class Wake { timeout, finished, interrupted };

    Session(const std::filesystem::path& data_folder, std::size_t jobs);

    Engine& engine() { return engine_; }

    // From any thread.
    void finish();

    // Reports each event once. Throws Error if results can no longer be stored.
    Wake wait(std::chrono::milliseconds timeout);

    // The latest match that could be followed while it was being played.
    std::optional<MatchId> published() const;

private:
    void fail(const std::string& why);

    Descriptor signals_;
    Descriptor finished_;
    std::mutex mutex_;
    std::string failure_;
    std::atomic<MatchId> published_ = 0;
    Recorder recorder_;
    Engine engine_;
};

}  // namespace formic
