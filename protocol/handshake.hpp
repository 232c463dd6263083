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

// The words of a game's handshake.
struct Dialect {
    std::string_view greeting;  // Starts the server's first line. Empty if the client speaks first.
    std::string_view login;     // The client's verb, before its name and token.
    std::string_view secret;    // What to call the token.
    std::string_view refusal;   // Starts the line that gives the reason.
    std::string_view opening;   // Starts a line, not meant for the bot, that announces a match. Empty if there is none.
    std::string_view parting;   // The lines that a client needs before the server closes without a result.

    // Empty if the client speaks first.
    std::string greeting_line(std::string_view text) const;
    std::string login_line(const Credentials& credentials) const;
    std::string refusal_lines(std::string_view reason) const;

    // "AUTH <name> [token]", for messages.
    std::string login_form() const;

    // Whether a server of this dialect could have begun with this line.
    bool may_begin_with(std::string_view line) const;
    std::optional<Credentials> parse_login(std::string_view line) const;
    std::optional<std::string_view> parse_refusal(std::string_view lines) const;
};

inline constexpr Dialect standard_dialect{.greeting = "HELO", .login = "AUTH", .secret = "[token]", .refusal = "DENY"};

}  // namespace formic
