#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formic {

// Where a sandboxed program finds its folder, and starts.
inline constexpr const char* sandbox_bot_folder = "/bot";

enum class Transport { stdio, tcp };

// How to start a bot.
struct Program {
    std::string command;           // For /bin/sh.
    std::filesystem::path folder;  // Sandboxed: shown read-only as /bot. Otherwise the working folder.
    bool sandboxed = true;         // False only for a command that the user typed.
    Transport transport = Transport::stdio;
    bool reuse = false;
    std::vector<std::filesystem::path> toolchains;  // Sandboxed: further host paths to show, read-only and in place.
    std::vector<std::string> environment;           // Sandboxed: NAME=VALUE, added to a clean one or overriding it.

    bool operator==(const Program&) const = default;
};

// Limits on a program's whole process tree. Only memory applies outside the sandbox.
struct ResourceLimits {
    std::size_t memory_mb = 512;
    std::size_t scratch_mb = 16;  // The size of /tmp, which is also $HOME and the only place to write.
    std::size_t tasks = 128;      // Processes and threads.
};

// `text` as one word of a shell command.
std::string shell_quoted(std::string_view text);

// The folder of the programs that ship with formic: `keeper`, and `house/GAME`.
const std::filesystem::path& libexec_folder();

// Throws Error, saying what to do, if `program` cannot be started at all: its command is not found or does not
// parse, or this host cannot set up the sandbox. Does not run the program.
void require_startable(const Program& program);

// The first of those checks, also for a sandboxed program, in which case it costs a sandbox.
void require_command(const Program& program);

}  // namespace formic
