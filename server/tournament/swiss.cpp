#include <algorithm>
#include <deque>
#include <limits>
#include <numeric>

#include "referee/random.hpp"
#include "server/tournament/history.hpp"
#include "server/tournament/matching.hpp"

namespace formic {
namespace {

class Swiss final : public Schedule {
public:
    Swiss(const Field& field, std::int64_t rounds, std::size_t reports_per_table)
        : field_(field),
          rounds_(rounds),
          reports_per_table_(reports_per_table),
          history_(field.bots, field.seats),
          random_(field.seed, "swiss"),
          cards_(field.bots) {}

    std::int64_t size() const override { return rounds_ * static_cast<std::int64_t>(field_.bots / field_.seats); }

    std::optional<Table> next() override {
        if (reports_due_ == 0) draw_round();
        if (round_.empty()) return std::nullopt;
        Table table = std::move(round_.front());
        round_.pop_front();
        return table;
    }

    void report(const Table& table, std::span<const int> ranks) override {
        for (Seat seat = 0; seat < table.size(); ++seat) {
            for (Seat other = 0; other < table.size(); ++other) {
                if (other != seat) cards_[table[seat]].add(ranks[seat], ranks[other]);
            }
        }
        --reports_due_;
    }

private:
    // Bots are ordered by their share of the points they could have won, so a bye neither helps nor hurts.
    struct Card {
        std::int64_t half_points = 0;
        std::int64_t opponents = 0;
        std::int64_t byes = 0;

        void add(int rank, int opponents_rank) {
            half_points += (rank < opponents_rank ? 1 : 0) + (rank <= opponents_rank ? 1 : 0);
            ++opponents;
        }
        double form() const {
            return opponents == 0 ? 1 : static_cast<double>(half_points) / static_cast<double>(opponents);
        }
    };

    void draw_round() {
        std::vector<std::size_t> order(field_.bots);
        std::iota(order.begin(), order.end(), 0);
        random_.shuffle(order);
        std::ranges::stable_sort(order, std::greater{}, [&](auto bot) { return cards_[bot].form(); });
        field_.seats == 2 ? draw_pairs(order) : draw_tables(order);
        for (auto& table : round_) {
            random_.shuffle(table);
            history_.seat(table);
        }
        reports_due_ = round_.size() * reports_per_table_;
    }

    // With an odd count, the bye is a further place at the bottom, open to those who have had the fewest.
    void draw_pairs(const std::vector<std::size_t>& order) {
        const std::size_t bye = order.size();
        const auto fewest_byes = std::ranges::min(cards_, {}, &Card::byes).byes;
        const auto inevitable = fewest_meetings();
        const auto partners = pair_neighbours(bye + bye % 2, [&](auto a, auto b) -> std::optional<unsigned> {
            if (b != bye) return history_.meetings(order[a], order[b]) - inevitable;
            if (cards_[order[a]].byes == fewest_byes) return 0;
            return std::nullopt;
        });
        for (std::size_t place = 0; place < order.size(); ++place) {
            if (partners[place] == bye) {
                ++cards_[order[place]].byes;
            } else if (partners[place] > place) {
                round_.push_back({order[place], order[partners[place]]});
            }
        }
    }

    void draw_tables(std::vector<std::size_t> waiting) {
        while (waiting.size() % field_.seats != 0) {
            const auto idle = std::ranges::min_element(waiting.rbegin(), waiting.rend(), {},
                                                       [&](auto bot) { return cards_[bot].byes; });
            ++cards_[*idle].byes;
            waiting.erase(std::next(idle).base());
        }
        while (!waiting.empty()) history_.fill(round_.emplace_back(), waiting);
    }

    std::uint32_t fewest_meetings() const {
        auto fewest = std::numeric_limits<std::uint32_t>::max();
        for (std::size_t bot = 0; bot < field_.bots; ++bot) {
            for (std::size_t other = 0; other < bot; ++other) fewest = std::min(fewest, history_.meetings(bot, other));
        }
        return fewest;
    }

    Field field_;
    std::int64_t rounds_;
    std::size_t reports_per_table_;
    History history_;
    Random random_;
    std::vector<Card> cards_;
    std::deque<Table> round_;  // Drawn, and not yet yielded.
    std::size_t reports_due_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> swiss(const Field& field, std::int64_t rounds, std::size_t reports_per_table) {
    return std::make_unique<Swiss>(field, rounds, reports_per_table);
}

}  // namespace formic
