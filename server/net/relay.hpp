#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "protocol/handshake.hpp"
#include "server/process/program.hpp"

namespace formic {

struct RelayPlan {
    std::string host;
    std::uint16_t port = 0;
    Credentials credentials;
    Program program;
    std::optional<std::int64_t> matches;  // Nothing: without end.
    std::function<void(std::string_view last_line)> on_match;
    std::function<void(std::string_view trouble)> on_trouble;
};

// Seats a local stdio bot at a remote arena, match after match, reconnecting whenever the server goes away.
// Throws Error if the server refuses it or was never there, or the bot does not start.
void relay_matches(const RelayPlan& plan);

}  // namespace formic
