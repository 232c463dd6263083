#include <algorithm>

#include "referee/random.hpp"
#include "server/tournament/history.hpp"

namespace formic {
namespace {

// Deals all bots out in random order, lap after lap, giving each the opponents it has met least.
class RandomEven final : public Schedule {
public:
    RandomEven(const Field& field, std::int64_t games)
        : field_(field), games_(games), history_(field.bots, field.seats), random_(field.seed, "opponents") {}

    std::int64_t size() const override {
        const auto seats = static_cast<std::int64_t>(field_.seats);
        return (static_cast<std::int64_t>(field_.bots) * games_ + seats - 1) / seats;
    }

    std::optional<Table> next() override {
        Table table;
        history_.fill(table, waiting_);
        if (table.size() < field_.seats) fill_from_next_lap(table);
        history_.seat(table);
        return table;
    }

private:
    // Those who are seated already have had their turn in the old lap, and still have one to come in the new.
    void fill_from_next_lap(Table& table) {
        const Table stragglers = table;
        for (std::size_t bot = 0; bot < field_.bots; ++bot) {
            if (std::ranges::find(stragglers, bot) == stragglers.end()) waiting_.push_back(bot);
        }
        random_.shuffle(waiting_);
        history_.fill(table, waiting_);
        for (const auto bot : stragglers) {
            waiting_.insert(waiting_.begin() + static_cast<std::ptrdiff_t>(random_.below(waiting_.size() + 1)), bot);
        }
    }

    Field field_;
    std::int64_t games_;
    History history_;
    Random random_;
    std::vector<std::size_t> waiting_;  // Yet to play in this lap.
};

}  // namespace

std::unique_ptr<Schedule> random_even(const Field& field, std::int64_t games) {
    return std::make_unique<RandomEven>(field, games);
}

}  // namespace formic
