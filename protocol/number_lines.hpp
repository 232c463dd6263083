#pragma once

#include <array>
#include <cstring>
#include <iterator>
#include <string>
#include <string_view>

// Lines of a verb and small numbers. A board game sends hundreds a turn, and writing them is most of a referee's work,
// so each number is one copy from a table.
namespace formic {

inline constexpr int largest_small_number = 1023;

struct Numeral {
    std::array<char, 7> text{' '};  // With the blank before it.
    unsigned char size = 1;
};

inline constexpr auto numerals = [] {
    std::array<Numeral, largest_small_number + 1> table;
    for (int number = 0; Numeral & numeral : table) {
        if (number >= 10) numeral = table[number / 10];
        numeral.text[numeral.size++] = static_cast<char>('0' + number++ % 10);
    }
    return table;
}();

// A line for each item, with the array of small numbers that `numbers_of` gives for it.
template <typename Items, typename NumbersOf>
void append_number_lines(std::string& text, std::string_view verb, const Items& items, NumbersOf numbers_of) {
    constexpr std::size_t count = std::tuple_size_v<decltype(numbers_of(*std::begin(items)))>;
    std::array<char, 16> padded_verb{};
    const std::size_t verb_size = verb.copy(padded_verb.data(), padded_verb.size());
    const std::size_t start = text.size();
    text.resize(start + std::size(items) * (padded_verb.size() + count * sizeof(Numeral)));
    char* end = text.data() + start;
    for (const auto& item : items) {
        std::memcpy(end, padded_verb.data(), padded_verb.size());
        end += verb_size;
        for (const int number : numbers_of(item)) {
            const Numeral& numeral = numerals.at(number);
            std::memcpy(end, &numeral, sizeof numeral);
            end += numeral.size;
        }
        *end++ = '\n';
    }
    text.resize(end - text.data());
}

}  // namespace formic
