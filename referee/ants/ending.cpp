#include "referee/ants/ending.hpp"

#include <utility>

namespace formic::ants {
namespace {

using BySeat = std::array<int, most_seats>;

BySeat count_standing_hills(const Position& position) {
    BySeat hills{};
    for (const Hill& hill : position.hills) hills[hill.owner] += hill.stands;
    return hills;
}

bool ranks_can_change(const Position& position) {
    const BySeat hills = count_standing_hills(position);
    const auto all_hills = std::ranges::count(position.hills, true, &Hill::stands);
    for (int seat = 0; seat < position.seats(); ++seat) {
        if (!position.colonies[seat].is_alive() || hills[seat] == 0) continue;
        const int score = position.colonies[seat].score;
        const auto best = score + points_for_razing * (all_hills - hills[seat]);
        for (int rival = 0; rival < position.seats(); ++rival) {
            const int to_beat = position.colonies[rival].score;
            const int worst = to_beat - hills[rival];
            if (rival != seat && ((score < to_beat && best >= worst) || (score == to_beat && best > worst))) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

void Dominance::note_deaths(const Position& position) {
    is_stalled_ = std::ranges::any_of(position.hills, [&](const Hill& hill) {
        return hill.stands && hill.owner != holder_ &&
               std::ranges::binary_search(position.dead, hill.cell, {}, &Ant::cell);
    });
}

void Dominance::end_turn(const Position& position) {
    const int previous = std::exchange(holder_, find_holder(position));
    if (holder_ == nobody) {
        turns_ = 0;
    } else if (holder_ != previous) {
        turns_ = 1;
    } else if (!is_stalled_) {
        ++turns_;
    }
}

int Dominance::find_holder(const Position& position) const {
    const BySeat hills = count_standing_hills(position);
    std::array<std::int64_t, food + 1> weights{};
    std::int64_t total = weights[food] = position.food_count;
    for (int seat = 0; seat < position.seats(); ++seat) {
        total += weights[seat] = position.colonies[seat].ants + position.colonies[seat].hive * hills[seat];
    }
    const auto* const heaviest = std::ranges::max_element(weights);
    return *heaviest * 100 >= total * percent_ ? static_cast<int>(heaviest - weights.data()) : nobody;
}

std::optional<std::string_view> reason_to_stop(const Position& position, const Dominance& dominance) {
    const auto alive = std::ranges::count_if(position.colonies, &Colony::is_alive);
    if (alive == 0) return "extermination";
    if (alive == 1) return "lone survivor";
    if (dominance.has_lasted()) return dominance.is_of_food() ? "food not being gathered" : "ants not razing hills";
    if (!ranks_can_change(position)) return "rank stabilized";
    return std::nullopt;
}

}  // namespace formic::ants
