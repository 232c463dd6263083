#pragma once

#include "referee/game.hpp"

// What every game does in making its steps.
namespace formic {

// Empties `step` but keeps its memory, so that a quiet match allocates nothing as it goes.
void begin_step(Step& step, std::size_t seats, int turn);

// The log line of a reply that is not `ok`.
Event forfeit_event(const Reply& reply);

// A bot's remark as the log shows it: harmless, and at most 200 characters.
std::string note_text(std::string_view remark);

// Ranks seats by what they achieved, of which more is better. Equal seats share a rank.
template <typename Merits>
void assign_ranks(std::vector<Placing>& outcome, const Merits& merits) {
    for (Seat seat = 0; seat < outcome.size(); ++seat) {
        outcome[seat].rank = 1;
        for (Seat other = 0; other < outcome.size(); ++other) outcome[seat].rank += merits[seat] < merits[other];
    }
}

// `text` in the terminal colour of a seat, if colour is wanted.
std::string in_seat_colour(std::string_view text, Seat seat, bool colour);

}  // namespace formic
