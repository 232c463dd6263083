#include "referee/steps.hpp"

#include "common/text.hpp"

namespace formic {
namespace {

std::string note_text(std::string_view remark) {
    constexpr std::size_t most_characters = 200;
    constexpr std::size_t longest_character = 4;
    const std::string text = printable(trim(remark).substr(0, most_characters * longest_character));
    std::size_t end = 0;
    for (std::size_t characters = 0; end < text.size(); ++end) {
        const bool continues_character = (text[end] & 0xc0) == 0x80;
        if (!continues_character && ++characters > most_characters) break;
    }
    return text.substr(0, end);
}

}  // namespace

void begin_step(Step& step, std::size_t seats, int turn) {
    step.turn = turn;
    step.input.resize(seats);
    for (std::string& input : step.input) input.clear();
    step.asks.clear();
    step.leavers.clear();
    step.events.clear();
}

void Narrator::rejected(Seat seat, std::string_view text, bool is_rivals_doing) const {
    if (is_on()) events_->push_back({Event::Kind::rejected, seat, std::string(text), is_rivals_doing});
}

void Narrator::note(Seat seat, std::string_view remark) const {
    if (is_on() && !remark.empty()) events_->push_back({Event::Kind::note, seat, note_text(remark)});
}

void Narrator::forfeit(const Reply& reply) const { play(reply.seat, "{}", forfeit_text(reply)); }

std::string forfeit_text(const Reply& reply) {
    const std::string_view reason = std::string_view(reply.text).substr(0, reply.text.find('\n'));
    return fmt::format("forfeits ({}): {}", name_of(reply.status), printable(reason));
}

int seat_colour(Seat seat) {
    // Sky blue, orange, green and pink, which stay apart for colour-blind eyes; then others for crowded games.
    constexpr std::array<int, 10> palette{39, 208, 36, 175, 220, 27, 160, 141, 250, 94};
    return palette[seat % palette.size()];
}

std::string in_seat_colour(std::string_view text, Seat seat, bool colour) {
    return colour ? fmt::format("\x1b[38;5;{}m{}\x1b[39m", seat_colour(seat), text) : std::string(text);
}

}  // namespace formic
