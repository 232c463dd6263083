#include "protocol/handshake.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "common/text.hpp"

namespace formic {

bool is_valid_name(std::string_view name) {
    const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-'; };
    return !name.empty() && name.size() <= max_name_length && std::ranges::all_of(name, allowed);
}

std::string hello_line(std::string_view text) { return fmt::format("HELO 1.0 {}\n", text); }

std::string auth_line(const Credentials& credentials) {
    return fmt::format("AUTH {}{}{}\n", credentials.name, credentials.token.empty() ? "" : " ", credentials.token);
}

std::string deny_line(std::string_view reason) { return fmt::format("DENY {}\n", reason); }

bool is_hello(std::string_view line) { return take_word(line) == "HELO"; }

std::optional<Credentials> parse_auth(std::string_view line) {
    if (!equals_ignoring_case(take_word(line), "AUTH")) return std::nullopt;
    return Credentials{std::string(take_word(line)), std::string(take_word(line))};
}

std::optional<std::string_view> parse_deny(std::string_view line) {
    if (take_word(line) != "DENY") return std::nullopt;
    return trim(line);
}

}  // namespace formic
