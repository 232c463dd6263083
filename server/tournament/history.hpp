#pragma once

#include <cstdint>
#include <vector>

#include "server/tournament/schedule.hpp"

namespace formic {

// Who has met whom and sat where, for the schedules that even these out as they go.
class History {
public:
    History(std::size_t bots, std::size_t seats);

    std::uint32_t meetings(std::size_t bot, std::size_t other) const { return meetings_[bot * bots_ + other]; }

    // How often `bot` has met those at the table, all told.
    std::uint64_t meetings(std::size_t bot, const Table& table) const;

    // Moves from `waiting` to the table, until it is full, the first of the bots that have met the table least.
    void fill(Table& table, std::vector<std::size_t>& waiting) const;

    // Moves the bots to seats that they have had least, and records the meeting.
    void seat(Table& table);

private:
    std::uint32_t& sittings(std::size_t bot, Seat seat) { return sittings_[bot * seats_ + seat]; }
    bool swap_for_the_better(Table& table);

    std::size_t bots_;
    std::size_t seats_;
    std::vector<std::uint32_t> meetings_;
    std::vector<std::uint32_t> sittings_;
};

}  // namespace formic
