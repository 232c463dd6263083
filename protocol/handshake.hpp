#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace formic {

// The lines that open a TCP connection, before any game's.

struct Credentials {
    std::string name;
    std::string token;  // The word after the name, if any.
};

inline constexpr std::size_t max_name_length = 32;
inline constexpr std::string_view name_rule = "a name is 1 to 32 of A-Z a-z 0-9 _ . -";
bool is_valid_name(std::string_view name);

std::string hello_line(std::string_view text);
std::string auth_line(const Credentials& credentials);
std::string deny_line(std::string_view reason);

bool is_hello(std::string_view line);
std::optional<Credentials> parse_auth(std::string_view line);
std::optional<std::string_view> parse_deny(std::string_view line);

}  // namespace formic
