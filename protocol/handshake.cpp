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

std::string Dialect::greeting_line(std::string_view text) const {
    return greeting.empty() ? "" : fmt::format("{} 1.0 {}\n", greeting, text);
}

std::string Dialect::login_line(const Credentials& credentials) const {
    return fmt::format("{} {}{}{}\n", login, credentials.name, credentials.token.empty() ? "" : " ", credentials.token);
}

std::string Dialect::refusal_lines(std::string_view reason) const {
    return fmt::format("{} {}\n{}", refusal, reason, parting);
}

std::string Dialect::login_form() const { return fmt::format("{} <name> {}", login, secret); }

bool Dialect::may_begin_with(std::string_view line) const {
    return take_word(line) == (greeting.empty() ? refusal : greeting);
}

std::optional<Credentials> Dialect::parse_login(std::string_view line) const {
    if (!equals_ignoring_case(take_word(line), login)) return std::nullopt;
    return Credentials{std::string(take_word(line)), std::string(take_word(line))};
}

std::optional<std::string_view> Dialect::parse_refusal(std::string_view lines) const {
    if ((!opening.empty() && lines.starts_with(opening)) || take_word(lines) != refusal) return std::nullopt;
    return trim(lines.substr(0, lines.find('\n')));
}

}  // namespace formic
