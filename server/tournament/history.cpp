#include "server/tournament/history.hpp"

#include <algorithm>

namespace formic {

History::History(std::size_t bots, std::size_t seats)
    : bots_(bots), seats_(seats), meetings_(bots * bots), sittings_(bots * seats) {}

std::uint64_t History::meetings(std::size_t bot, const Table& table) const {
    std::uint64_t sum = 0;
    for (const auto other : table) sum += meetings(other, bot);
    return sum;
}

void History::fill(Table& table, std::vector<std::size_t>& waiting) const {
    while (table.size() < seats_ && !waiting.empty()) {
        const auto stranger = std::ranges::min_element(waiting, {}, [&](auto bot) { return meetings(bot, table); });
        table.push_back(*stranger);
        waiting.erase(stranger);
    }
}

void History::seat(Table& table) {
    while (swap_for_the_better(table)) {
    }
    for (Seat seat = 0; seat < seats_; ++seat) {
        ++sittings(table[seat], seat);
        for (const auto other : table) ++meetings_[table[seat] * bots_ + other];
    }
}

bool History::swap_for_the_better(Table& table) {
    for (Seat a = 0; a < seats_; ++a) {
        for (Seat b = a + 1; b < seats_; ++b) {
            if (sittings(table[a], b) + sittings(table[b], a) < sittings(table[a], a) + sittings(table[b], b)) {
                std::swap(table[a], table[b]);
                return true;
            }
        }
    }
    return false;
}

}  // namespace formic
