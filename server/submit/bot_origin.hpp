#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

namespace formic {

// A bot that ships with formic.
struct HouseBot {
    std::string name;

    bool operator==(const HouseBot&) const = default;
};

// A command that the user typed. It runs outside the sandbox, so never take one from the network.
struct TypedBot {
    std::string command;
    std::filesystem::path folder;
    bool reuse = false;

    bool operator==(const TypedBot&) const = default;
};

// A bot that is built from a Source.
struct SourceBot {
    std::string hash;

    bool operator==(const SourceBot&) const = default;
};

// What a bot is: all that a Builder needs to start it.
using BotOrigin = std::variant<HouseBot, TypedBot, SourceBot>;

// As JSON, equal for equal origins: {"house": NAME}, {"source": HASH} or {"command", "folder", "reuse"}.
std::string encode_origin(const BotOrigin& origin);

// Throws Error.
BotOrigin decode_origin(std::string_view text);

}  // namespace formic
