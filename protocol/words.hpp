#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

#include "common/text.hpp"

// Lines made of blank-separated words. Every decision of every match passes through here, so nothing allocates.
namespace formic {

inline void append_word(std::string& text, std::string_view word) { text += word; }

template <std::integral Number>
void append_word(std::string& text, Number number) {
    std::array<char, 20> digits;
    const char* const end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    text.append(digits.data(), end - digits.data());
}

template <typename... Words>
void append_words(std::string& text, std::string_view verb, const Words&... words) {
    text += verb;
    ((text += ' ', append_word(text, words)), ...);
}

template <typename... Words>
void append_line(std::string& text, std::string_view verb, const Words&... words) {
    append_words(text, verb, words...);
    text += '\n';
}

// The same for a line of numbers, of which a board game sends hundreds a turn, in a single copy.
template <std::size_t size, std::same_as<int>... Numbers>
void append_numbers(std::string& text, const char (&verb)[size],  // NOLINT(modernize-avoid-c-arrays): a literal
                    Numbers... numbers) {
    constexpr std::size_t longest_number = 11;
    std::array<char, size + sizeof...(numbers) * (1 + longest_number)> line;
    char* end = std::copy_n(verb, size - 1, line.data());
    ((*end++ = ' ', end = std::to_chars(end, end + longest_number, numbers).ptr), ...);
    *end++ = '\n';
    text.append(line.data(), end - line.data());
}

// Removes the next word of a line from the server and returns its number; 0 if it is none.
inline int take_int(std::string_view& line) { return parse_number<int>(take_word(line)).value_or(0); }

}  // namespace formic
