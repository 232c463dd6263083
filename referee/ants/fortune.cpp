#include "referee/ants/fortune.hpp"

#include <boost/container/static_vector.hpp>

#include "referee/ants/symmetry.hpp"

namespace formic::ants {
namespace {

// A cell's distinct images. Food comes to all of them at once.
using Plot = boost::container::static_vector<Cell, most_seats>;

// Plots, each named by one of its cells, in an order that is shuffled as it is dealt.
class Deck {
public:
    void add(Cell cell) { cards_.push_back(cell); }
    bool is_empty() const { return cards_.empty(); }

    Cell top(Random& random) {
        if (!is_drawn_) std::swap(cards_[next_], cards_[next_ + random.below(cards_.size() - next_)]);
        is_drawn_ = true;
        return cards_[next_];
    }

    void take() {
        next_ = (next_ + 1) % cards_.size();
        is_drawn_ = false;
    }

private:
    std::vector<Cell> cards_;
    std::size_t next_ = 0;
    bool is_drawn_ = false;
};

CellSet land_around_hills(const Map& map, int viewradius2) {
    CellSet around(map.torus);
    for (const Piece& hill : map.hills) {
        if (hill.owner != 0) continue;
        reachable_from(map.torus, hill.cell, [&](Cell cell) {
            return !map.water.contains(cell) && map.torus.distance2(cell, hill.cell) <= viewradius2;
        }).for_each([&](Cell cell) { around.insert(cell); });
    }
    return around;
}

class SeededFortune final : public Fortune {
public:
    SeededFortune(const Map& map, const Settings& settings, Seed seed)
        : seed_(seed),
          food_draws_(seed, "ants food"),
          lots_(seed, "ants hills"),
          torus_(map.torus),
          rates_(draw_food_rates(settings, seed)),
          symmetry_(choose_symmetry(map, food_draws_)),
          pending_(torus_) {
        fill_decks(map, land_around_hills(map, settings.viewradius2));
    }

    std::int64_t player_seed() const override { return static_cast<std::int64_t>(Random(seed_, "ants bots").next()); }

    std::uint64_t lot_of(Cell /*hill*/, int /*turn*/) override { return lots_.next(); }

    void add_food(Position& position) override {
        if (position.turn == 0) {
            const int in_sight = rates_.visible * position.seats();
            spend(in_sight, near_hills_, position);
            spend((torus_.area() - position.water.size()) / rates_.start - in_sight, anywhere_, position);
        } else {
            balance_ += rates_.rate * position.seats();
            balance_ -= rates_.turn * spend(balance_ / rates_.turn, anywhere_, position);
        }
        std::erase_if(waiting_, [&](Cell cell) {
            if (!position.is_free(cell)) return false;
            position.add_food(cell);
            return --pending_[cell] == 0;
        });
    }

private:
    Plot plot_of(Cell cell) const {
        Plot plot;
        for (const Transform& transform : symmetry_) {
            const Cell image = transform.apply(torus_, cell);
            if (std::ranges::count(plot, image) == 0) plot.push_back(image);
        }
        return plot;
    }

    void fill_decks(const Map& map, const CellSet& around_hills) {
        CellSet done(torus_);
        for (const Piece& hill : map.hills) done.insert(hill.cell);
        torus_.for_each_cell([&](Cell cell) {
            if (done.contains(cell)) return;
            const Plot plot = plot_of(cell);
            for (const Cell image : plot) done.insert(image);
            // By symmetry, if any two of them touch then one touches the first.
            if (std::ranges::any_of(plot, [&](Cell image) { return torus_.distance2(image, cell) == 1; })) return;
            anywhere_.add(cell);
            const bool is_near = std::ranges::any_of(plot, [&](Cell image) { return around_hills.contains(image); });
            if (is_near && plot.size() == symmetry_.size()) near_hills_.add(cell);
        });
    }

    // Returns how much of the budget it took. What falls into water is lost.
    int spend(int budget, Deck& deck, const Position& position) {
        int spent = 0;
        for (; !deck.is_empty(); deck.take()) {
            const Plot plot = plot_of(deck.top(food_draws_));
            if (spent + std::ssize(plot) > budget) break;
            spent += static_cast<int>(plot.size());
            for (const Cell cell : plot) {
                if (!position.water.contains(cell) && pending_[cell]++ == 0) waiting_.push_back(cell);
            }
        }
        return spent;
    }

    Seed seed_;
    Random food_draws_;
    Random lots_;
    Torus torus_;
    FoodRates rates_;
    Symmetry symmetry_;
    Deck anywhere_;
    Deck near_hills_;
    int balance_ = 0;            // In parts of which `rates_.turn` make one food.
    Layer<int> pending_;         // Food that waits for its cell to be free,
    std::vector<Cell> waiting_;  // and the cells that have any.
};

}  // namespace

FoodRates draw_food_rates(const Settings& settings, Seed seed) {
    Random random(seed, "ants food rates");
    const auto given_or = [&](int given, int least, int most) {
        const int drawn = least + static_cast<int>(random.below(most - least + 1));
        return given != 0 ? given : drawn;
    };
    const FoodRates& given = settings.food;
    return {given_or(given.rate, 5, 11), given_or(given.turn, 19, 37), given_or(given.start, 75, 175),
            given_or(given.visible, 3, 5)};
}

std::unique_ptr<Fortune> seeded_fortune(const Map& map, const Settings& settings, Seed seed) {
    return std::make_unique<SeededFortune>(map, settings, seed);
}

}  // namespace formic::ants
