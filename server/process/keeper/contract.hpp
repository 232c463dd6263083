#pragma once

#include <cstdint>

// What formic and the keeper agree on. The keeper is started in one of two ways:
//
//   keeper keep PORT TASKS COMMAND    PORT is "none", or the one to listen on (0: any); TASKS is 0 for no limit
//   keeper unroot PATH... -- PROGRAM ARGUMENT...
//
// A keeper that has called itself spare waits for a byte on its control socket, with a new stdin, stdout and stderr
// enclosed, and then starts its command again.
namespace formic::keeper {

inline constexpr int control_fd = 3;  // Carries News to formic. When it closes, the keeper ends the bot.
inline constexpr int bot_input_fd = 4;
inline constexpr int bot_output_fd = 5;
inline constexpr int program_fd = 6;  // The keeper's own file, so that the sandbox need not show it.
inline constexpr int filter_fd = 7;   // The system call filter, for bubblewrap.

// `unroot` makes its n-th PATH reachable for anyone as this folder's entry n.
inline constexpr const char* staging_folder = "/tmp";

struct News {
    enum class Kind : std::int32_t {
        started,
        connected,  // The bot's socket comes with the message.
        ended,
    };
    Kind kind = Kind::started;
    std::int32_t wait_status = 0;
    std::int32_t is_spare = 0;  // It is outside a sandbox, and the bot has left nothing behind.
};

}  // namespace formic::keeper
