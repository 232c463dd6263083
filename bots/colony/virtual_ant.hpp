#pragma once

#include "bots/colony/chart.hpp"
#include "bots/colony/pheromone.hpp"
#include "bots/luck.hpp"

namespace formic::colony {

// An ant that walks on the chart instead of the board. It searches nothing: it looks one step ahead, and rolls a die
// that is loaded towards pheromone and towards the goal. Cells never seen are taken to be ground.
class VirtualAnt {
public:
    VirtualAnt(const Chart& chart, Size size, Luck& luck);

    // The cells from one of `starts` to one within reach of `goal`, valid until the next walk; none if it gave up.
    std::span<const Cell> walk(std::span<const Cell> starts, Cell goal, const Pheromone& pheromone);

    // Over all its walks.
    std::int64_t steps_taken() const { return steps_taken_; }

private:
    struct Footprint {
        std::int64_t walk = 0;
        std::size_t place = 0;  // In `path_`, unless that part has been cut out.
    };

    std::optional<Cell> choose_step(Cell goal, double haste, const Pheromone& pheromone);
    void step_onto(Cell cell);
    void cut_detour_to(Cell cell);

    const Chart& chart_;
    Luck& luck_;
    int step_cap_;
    Grid<Footprint> footprints_;
    std::vector<Cell> path_;
    std::int64_t walks_ = 0;
    std::int64_t steps_taken_ = 0;
};

}  // namespace formic::colony
