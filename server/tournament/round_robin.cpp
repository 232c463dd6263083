#include <algorithm>
#include <numeric>

#include "referee/random.hpp"
#include "server/tournament/schedule.hpp"

namespace formic {
namespace {

// Saturates, at a count far above that of any tournament that is let start.
constexpr std::uint64_t countless = std::uint64_t{1} << 48;

std::uint64_t ways_to_choose(std::size_t among, std::size_t chosen) {
    if (chosen > among) return 0;
    std::uint64_t ways = 1;
    for (std::size_t step = 1; step <= chosen && ways < countless; ++step) ways = ways * (among - chosen + step) / step;
    return std::min(ways, countless);
}

// The set of `chosen` numbers below `among` that has this index in the combinatorial number system.
Table set_number(std::uint64_t index, std::size_t among, std::size_t chosen) {
    Table set(chosen);
    for (; chosen > 0; --chosen) {
        --among;
        while (ways_to_choose(among, chosen) > index) --among;
        index -= ways_to_choose(among, chosen);
        set[chosen - 1] = among;
    }
    return set;
}

// Steps of about the golden section visit every set once, and spread each bot's matches over the cycle.
std::uint64_t scattering_stride(std::uint64_t sets) {
    auto stride = static_cast<std::uint64_t>(static_cast<double>(sets) * 0.618);
    while (std::gcd(stride, sets) != 1) ++stride;
    return stride;
}

// Goes through all sets of bots, cycle after cycle. The first `fixed` bots are in every set.
class AllSets final : public Schedule {
public:
    AllSets(const Field& field, std::size_t fixed, std::int64_t cycles)
        : field_(field),
          fixed_(fixed),
          cycles_(static_cast<std::uint64_t>(cycles)),
          sets_(ways_to_choose(field.bots - fixed, field.seats - fixed)),
          stride_(scattering_stride(sets_)),
          random_(field.seed, "neighbours") {}

    std::int64_t size() const override {
        return static_cast<std::int64_t>(sets_ > countless / cycles_ ? countless : sets_ * cycles_);
    }

    std::optional<Table> next() override {
        Table table = set_number(set_, field_.bots - fixed_, field_.seats - fixed_);
        for (auto& bot : table) bot += fixed_;
        for (std::size_t bot = 0; bot < fixed_; ++bot) table.insert(table.begin(), bot);
        take_seats(table);
        set_ = (set_ + stride_) % sets_;
        if (set_ == 0) ++cycle_;
        return table;
    }

private:
    // Each cycle moves everybody on by one seat. Starting from the sum of the bots' numbers gives a bot as many first
    // seats as second ones within a single cycle too.
    void take_seats(Table& table) {
        const std::size_t turn = std::accumulate(table.begin(), table.end(), cycle_) % table.size();
        if (table.size() > 2) {  // Turning alone would always leave a bot with the same neighbours.
            random_.jump_to(cycle_ / table.size() * sets_ + set_);
            random_.shuffle(table);
        }
        std::ranges::rotate(table, table.begin() + static_cast<std::ptrdiff_t>(turn));
    }

    Field field_;
    std::size_t fixed_;
    std::uint64_t cycles_;
    std::uint64_t sets_;
    std::uint64_t stride_;
    Random random_;
    std::uint64_t cycle_ = 0;
    std::uint64_t set_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> round_robin(const Field& field, std::int64_t games) {
    return std::make_unique<AllSets>(field, 0, games);
}

std::unique_ptr<Schedule> gauntlet(const Field& field, std::int64_t games) {
    return std::make_unique<AllSets>(field, 1, games);
}

}  // namespace formic
