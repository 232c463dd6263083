#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/status.hpp"

// The lines of dice. Clients from the 2010 contest parse the German wording, and quit on any other line.
namespace formic::dice {

inline constexpr int standard_target = 50;
inline constexpr int losing_face = 6;

struct Turn {
    int mine = 0;  // Unsaved points included.
    int theirs = 0;
};

struct Throw {
    int face = 0;
    Seat seat = 0;
    std::string_view name;
};

struct Verdict {
    bool won = false;
    int mine = 0;
    int theirs = 0;
    std::string_view text;
};

using Message = std::variant<Turn, Throw, Verdict>;

enum class Decision { roll, save };

struct Answer {
    Decision decision = Decision::roll;
    std::string_view note;
};

void write(std::string& text, const Turn& turn);
void write(std::string& text, const Throw& thrown);
void write(std::string& text, const Verdict& verdict);
void write(std::string& text, Decision decision);

std::optional<Message> parse_message(std::string_view line);
std::optional<Answer> parse_answer(std::string_view line);

}  // namespace formic::dice
