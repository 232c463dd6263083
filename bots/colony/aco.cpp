#include "bots/colony/aco.hpp"

#include <cmath>
#include <map>

namespace formic::colony {
namespace {

// Counted in steps and not by the clock, so that a seed always gives the same match.
constexpr int virtual_steps_per_round = 40'000;
constexpr int improving_walks = 8;  // For each route, each round.

constexpr int longest_delay = 3;
constexpr int rounds_of_shunning = 50;

// On a logarithmic scale, from the least amount to the most that evaporation allows.
int heat_of(double pheromone) {
    constexpr double span = 1 / Pheromone::evaporation / Pheromone::least;
    const double share = std::log(pheromone / Pheromone::least) / std::log(span);
    return std::clamp(static_cast<int>(std::ceil(share * hottest)), 1, hottest);
}

}  // namespace

Aco::Aco(const Briefing& briefing, Showing showing)
    : briefing_(briefing),
      showing_(showing),
      luck_(briefing.bot_seed),
      chart_(briefing),
      virtual_ant_(chart_, briefing.size, luck_),
      shunned_until_(briefing.size),
      reserved_(briefing.size) {}

void Aco::command(const View& view, Orders& orders) {
    round_ = view.round;
    step_allowance_ = virtual_ant_.steps_taken() + virtual_steps_per_round;
    chart_.update(view);
    workers_.resize(view.ants.size());
    for (std::size_t number = 0; number < workers_.size(); ++number) review_errand(workers_[number], view.ants[number]);
    assign_fetchers();
    for (Worker& worker : workers_) aim_trail(worker);
    search_routes(orders.note);
    shorten_routes();
    for (std::size_t number = 0; number < workers_.size(); ++number) orders.steps[number] = step_of(workers_[number]);
    if (showing_ == Showing::on) orders.overlay = overlay();
}

void Aco::review_errand(Worker& worker, const SeenAnt& ant) {
    const auto steps_before = steps_left(worker, worker.cell);
    worker.delay = steps_before && steps_left(worker, ant.cell) >= steps_before ? worker.delay + 1 : 0;
    worker.cell = ant.cell;
    if (worker.delay >= longest_delay) worker.roams_until = round_ + luck_.below(3);  // To break up a jam.

    const Spot& goal = chart_[worker.trail.goal()];
    const bool goes_on =
        (worker.errand == Errand::fetch && goal.fruit) || (worker.errand == Errand::scout && goal.last_seen < round_);
    if (round_ <= worker.roams_until) {
        begin(worker, Errand::none, ant.cell);
    } else if (ant.carrying) {
        // The pheromone of the way out stays, since it marks the way home too.
        if (worker.errand != Errand::carry) worker.trail.aim(briefing_.nest, ant.cell);
        worker.errand = Errand::carry;
    } else if (!goes_on) {
        begin(worker, Errand::scout, place_to_scout(ant.cell));
    }
}

// Each scout asks for the fruit nearest to it, and the nearest of those who ask gets it.
void Aco::assign_fetchers() {
    const std::vector<Cell> fruit = unclaimed_fruit();
    if (fruit.empty()) return;
    std::map<const Cell*, Worker*> takers;
    for (Worker& worker : workers_) {
        if (worker.errand != Errand::scout) continue;
        const Cell& nearest =
            *std::ranges::min_element(fruit, {}, [&](Cell cell) { return distance(worker.cell, cell); });
        Worker*& taker = takers[&nearest];
        if (taker == nullptr || distance(worker.cell, nearest) < distance(taker->cell, nearest)) taker = &worker;
    }
    for (const auto& [cell, worker] : takers) begin(*worker, Errand::fetch, *cell);
}

std::vector<Cell> Aco::unclaimed_fruit() const {
    Grid<char> claimed(briefing_.size);
    for (const Worker& worker : workers_) {
        if (worker.errand == Errand::fetch) claimed[worker.trail.goal()] = 1;
    }
    std::vector<Cell> fruit;
    briefing_.size.for_each_cell([&](Cell cell) {
        if (chart_[cell].fruit && claimed[cell] == 0 && shunned_until_[cell] < round_) fruit.push_back(cell);
    });
    return fruit;
}

// Of a few random places, the one that has been out of sight longest for how far it is.
Cell Aco::place_to_scout(Cell from) {
    std::array<Cell, 12> places;
    for (Cell& place : places) place = {luck_.below(briefing_.size.width), luck_.below(briefing_.size.height)};
    return std::ranges::max(places, {}, [&](Cell place) {
        if (shunned_until_[place] >= round_) return -1.0;
        return (round_ - chart_[place].last_seen) / (distance(from, place) + 1.0);
    });
}

void Aco::begin(Worker& worker, Errand errand, Cell goal) {
    worker.errand = errand;
    worker.trail = {};
    worker.trail.aim({&worker.cell, 1}, goal);
}

// An ant whose route is cut, or no longer runs past it, needs one for where it stands now.
void Aco::aim_trail(Worker& worker) {
    worker.trail.drop_route_if_cut(chart_);
    if (steps_left(worker, worker.cell)) return;
    if (worker.errand == Errand::carry) {
        worker.trail.aim(briefing_.nest, worker.cell);
    } else {
        worker.trail.aim({&worker.cell, 1}, worker.trail.goal());
    }
}

// Ants without a route come first, and take turns, so that a hopeless case does not hold up the others.
void Aco::search_routes(std::string& note) {
    std::vector<Worker*> waiting;
    for (Worker& worker : workers_) waiting.push_back(&worker);
    std::ranges::rotate(waiting, waiting.begin() + luck_.below(static_cast<int>(waiting.size())));
    const auto is_served = [](const Worker* worker) {
        return worker->errand == Errand::none || !worker->trail.route().empty();
    };
    for (std::erase_if(waiting, is_served); !waiting.empty(); std::erase_if(waiting, is_served)) {
        for (Worker* worker : waiting) {
            if (!has_time()) return;
            worker->trail.send(virtual_ant_);
            if (worker->trail.is_hopeless()) give_up(*worker, note);
        }
    }
}

// Only for a while, since water may dry.
void Aco::give_up(Worker& worker, std::string& note) {
    constexpr int rounds_of_roaming = 5;
    if (worker.errand == Errand::fetch) note = "found no route to a fruit, and gives it up for now";
    if (worker.errand == Errand::carry) note = "a carrier found no route home, and will try again";
    if (worker.errand != Errand::carry) shunned_until_[worker.trail.goal()] = round_ + rounds_of_shunning;
    if (worker.errand != Errand::fetch) worker.roams_until = round_ + rounds_of_roaming;
    begin(worker, Errand::none, worker.cell);
}

void Aco::shorten_routes() {
    for (int walk = 0; walk < improving_walks; ++walk) {
        for (Worker& worker : workers_) {
            if (!worker.trail.route().empty() && has_time()) worker.trail.send(virtual_ant_);
        }
    }
}

// To the free cell with the fewest steps left. A step aside beats waiting, as it may get the ant past another.
std::optional<Direction> Aco::step_of(Worker& worker) {
    std::optional<Direction> best;
    std::optional<int> least = steps_left(worker, worker.cell);
    const std::size_t first = luck_.below(directions.size());
    for (std::size_t turn = 0; turn < directions.size(); ++turn) {
        const Direction direction = directions[(first + turn) % directions.size()];
        const Cell cell = worker.cell + direction;
        if (!chart_[cell].is_free() || reserved_[cell] == round_) continue;
        const auto steps = steps_left(worker, cell);
        if (worker.errand != Errand::none && (!steps || steps > least)) continue;
        least = steps;
        best = direction;
    }
    if (best) reserved_[worker.cell + *best] = round_;
    return best;
}

// By way of the worker's route; nothing if that is out of reach. A carrier walks its route backwards.
std::optional<int> Aco::steps_left(const Worker& worker, Cell from) const {
    const bool is_homeward = worker.errand == Errand::carry;
    if (is_homeward && chart_[from].home) return 0;
    const std::span<const Cell> route = worker.trail.route();
    const int length = static_cast<int>(route.size());
    for (int left = 0; left < length; ++left) {
        const int gap = distance(from, route[is_homeward ? left : length - 1 - left]);
        if (gap <= 1) return left + gap;
    }
    return std::nullopt;
}

// The routes to and from fruit, and the strongest pheromone of any of them. Scouts would only clutter the picture.
Overlay Aco::overlay() const {
    Overlay overlay;
    Grid<int> levels(briefing_.size);
    for (const Worker& worker : workers_) {
        if (worker.errand != Errand::fetch && worker.errand != Errand::carry) continue;
        for (const auto& [cell, amount] : worker.trail.pheromone().marked()) {
            levels[cell] = std::max(levels[cell], heat_of(amount));
        }
        const std::span<const Cell> route = worker.trail.route();
        if (!route.empty()) overlay.paths.emplace_back(route.begin(), route.end()).push_back(worker.trail.goal());
    }
    briefing_.size.for_each_cell([&](Cell cell) {
        if (levels[cell] > 0) overlay.heat.push_back({cell, levels[cell]});
    });
    return overlay;
}

}  // namespace formic::colony
