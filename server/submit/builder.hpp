#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "common/error.hpp"
#include "referee/game.hpp"
#include "server/process/task.hpp"
#include "server/submit/bot_origin.hpp"
#include "server/submit/source.hpp"

namespace formic {

// The bot's files are to blame, or the host lacks their toolchain. The message is for the bot's author: its first
// line gives the cause, and the build's output follows.
class BuildError : public Error {
public:
    using Error::Error;
};

struct Build {
    Program program;
    std::string language;  // Such as "C++" or "Cargo".
    std::string log;       // What the build printed, such as warnings.
};

// Keeps sources and their builds in the data folder, by content. Any number of threads and processes may share one
// folder; those that want the same build wait for the first.
class Builder {
public:
    explicit Builder(const std::filesystem::path& data_folder);

    SourceBot keep(const Source& source);
    bool has(const SourceBot& bot) const;

    // Throws Error unless it was kept.
    Source source(const SourceBot& bot) const;

    // Builds in the sandbox, unless that has been done; `on_start` hears the language only if it has not.
    // Throws BuildError, or Error if the host fails.
    Build build(const SourceBot& bot, const std::function<void(std::string_view)>& on_start = {},
                const TaskWatcher& watcher = {});

    // Frees the space of its build, which nothing may be running.
    void discard_build(const SourceBot& bot);

    // How to start any bot, which is built if need be. Throws as build() and house_program() do.
    Program program(const BotOrigin& origin, const GameType& game);

private:
    std::filesystem::path data_folder_;
};

// How many builds a machine runs beside that many matches: at least two, so that a slow one does not hold up everybody.
std::size_t builds_at_once(std::size_t jobs);

bool is_house_bot(std::string_view name, const GameType& game);

// Throws UsageError, with the valid choices.
Program house_program(const HouseBot& bot, const GameType& game);

}  // namespace formic
