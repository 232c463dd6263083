#include "bots/colony/forager.hpp"

namespace formic::colony {

Forager::Forager(const Briefing& briefing, WayHome way_home)
    : briefing_(briefing), way_home_(way_home), luck_(briefing.bot_seed), chart_(briefing) {}

void Forager::command(const View& view, Orders& orders) {
    chart_.update(view);
    headings_.resize(view.ants.size());
    for (std::size_t number = 0; number < view.ants.size(); ++number) {
        const SeenAnt& ant = view.ants[number];
        const auto goal = goal_of(ant);
        headings_[number] = goal ? step_towards(ant.cell, *goal) : wander(ant.cell, headings_[number]);
    }
    orders.steps = headings_;
}

std::optional<Cell> Forager::goal_of(const SeenAnt& ant) const {
    if (!ant.carrying) return nearest_in_sight(ant.cell, &Spot::fruit);
    if (const auto nest = nearest_in_sight(ant.cell, &Spot::home)) return nest;
    if (way_home_ == WayHome::scent) return strongest_scent(ant.cell);
    if (way_home_ == WayHome::luck) return std::nullopt;
    return std::ranges::min(briefing_.nest, {}, [&](Cell cell) { return remoteness(ant.cell, cell); });
}

std::optional<Cell> Forager::nearest_in_sight(Cell from, bool Spot::* feature) const {
    std::optional<Cell> nearest;
    briefing_.size.for_each_within(briefing_.vision, from, [&](Cell cell) {
        if (chart_[cell].*feature && (!nearest || remoteness(from, cell) < remoteness(from, *nearest))) nearest = cell;
    });
    return nearest;
}

// Nothing if no cell in sight smells stronger than this one.
std::optional<Cell> Forager::strongest_scent(Cell from) const {
    Cell strongest = from;
    briefing_.size.for_each_within(briefing_.vision, from, [&](Cell cell) {
        if (chart_[cell].scent > chart_[strongest].scent) strongest = cell;
    });
    return strongest == from ? std::nullopt : std::optional(strongest);
}

// Luck settles ties, so that an ant does not pace to and fro before an obstacle for ever.
std::optional<Direction> Forager::step_towards(Cell from, Cell goal) {
    std::optional<Direction> best;
    const std::size_t first = luck_.below(directions.size());
    for (std::size_t turn = 0; turn < directions.size(); ++turn) {
        const Direction direction = directions[(first + turn) % directions.size()];
        if (!chart_[from + direction].is_free()) continue;
        if (!best || remoteness(from + direction, goal) < remoteness(from + *best, goal)) best = direction;
    }
    return best;
}

std::optional<Direction> Forager::wander(Cell from, std::optional<Direction> heading) {
    if (heading && chart_[from + *heading].is_free() && !luck_.one_in(10)) return heading;
    std::array<Direction, directions.size()> free;
    int count = 0;
    for (const Direction direction : directions) {
        if (chart_[from + direction].is_free()) free[count++] = direction;
    }
    return count == 0 ? std::nullopt : std::optional(free[luck_.below(count)]);
}

}  // namespace formic::colony
