#include "bots/colony/chart.hpp"

namespace formic::colony {

Chart::Chart(const Briefing& briefing)
    : size_(briefing.size), vision_(briefing.vision), spots_(briefing.size, {}, {.off_board = true}) {
    for (const Cell cell : briefing.nest) spots_[cell].home = true;
}

void Chart::update(const View& view) {
    for (const SeenAnt& ant : ants_) {
        Spot& spot = spots_[ant.cell];
        spot.own_ant = spot.rival_ant = spot.carrying = false;
    }
    for (const SeenAnt& ant : view.ants) {
        size_.for_each_within(vision_, ant.cell,
                              [&](Cell cell) { spots_[cell] = {.home = spots_[cell].home, .last_seen = view.round}; });
    }
    for (const Cell cell : view.water) spots_[cell].water = true;
    for (const Cell cell : view.fruit) spots_[cell].fruit = true;
    for (const SeenNest& nest : view.rival_nests) spots_[nest.cell].rival_nest = true;
    for (const SeenScent& scent : view.scents) spots_[scent.cell].scent = scent.colony == 0 ? scent.thousandths : 0;

    ants_ = view.ants;
    ants_.insert(ants_.end(), view.rivals.begin(), view.rivals.end());
    for (const SeenAnt& ant : ants_) {
        Spot& spot = spots_[ant.cell];
        (ant.colony == 0 ? spot.own_ant : spot.rival_ant) = true;
        spot.carrying = ant.carrying;
    }
}

}  // namespace formic::colony
