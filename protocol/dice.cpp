#include "protocol/dice.hpp"

#include "protocol/words.hpp"

namespace formic::dice {
namespace {

Throw parse_throw(std::string_view words) {
    const int face = take_int(words);
    take_word(words);  // hat
    take_word(words);  // Spieler
    const Seat seat = take_int(words) == 2 ? 1 : 0;
    const std::string_view name = take_word(words);
    return {face, seat, name.size() < 2 ? name : name.substr(1, name.size() - 2)};
}

}  // namespace

void write(std::string& text, const Turn& turn) { append_line(text, "TURN", turn.mine, turn.theirs, "Du bist dran"); }

void write(std::string& text, const Throw& thrown) {
    append_words(text, "THRW", thrown.face, "hat Spieler", thrown.seat + 1, "(");
    text.append(thrown.name).append(") gewuerfelt\n");
}

void write(std::string& text, const Verdict& verdict) {
    append_line(text, verdict.won ? "WIN" : "DEF", verdict.mine, verdict.theirs, verdict.text);
}

void write(std::string& text, Decision decision) { append_line(text, decision == Decision::roll ? "ROLL" : "SAVE"); }

std::optional<Message> parse_message(std::string_view line) {
    const std::string_view verb = take_word(line);
    if (verb == "TURN") return Turn{take_int(line), take_int(line)};
    if (verb == "THRW") return parse_throw(line);
    if (verb == "WIN" || verb == "DEF") return Verdict{verb == "WIN", take_int(line), take_int(line), trim(line)};
    return std::nullopt;
}

std::optional<Answer> parse_answer(std::string_view line) {
    const std::string_view verb = take_word(line);
    if (equals_ignoring_case(verb, "ROLL")) return Answer{Decision::roll, trim(line)};
    if (equals_ignoring_case(verb, "SAVE")) return Answer{Decision::save, trim(line)};
    return std::nullopt;
}

}  // namespace formic::dice
