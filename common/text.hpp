#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formic {

std::string_view trim(std::string_view text);

// Removes the first blank-separated word from `text` and returns it; empty when none is left.
std::string_view take_word(std::string_view& text);

// Changes ASCII letters only.
std::string lower_case(std::string_view text);

bool equals_ignoring_case(std::string_view a, std::string_view b);

// The lines of a text file as an editor shows them: without a byte order mark or line ends.
std::vector<std::string_view> split_lines(std::string_view text);

// Valid UTF-8 that a terminal only displays: control characters, other than line feed and tab, and stray bytes
// become \xNN.
std::string printable(std::string_view bytes);

// "a, b, c" from the rows of a table, for a message that gives the valid choices.
template <typename Rows>
std::string list_names(const Rows& rows) {
    std::string names;
    for (const auto& row : rows) names.append(names.empty() ? "" : ", ").append(row.name);
    return names;
}

// The whole of `text` as a number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    if (error != std::errc{} || end != last) return std::nullopt;
    return number;
}

}  // namespace formic
