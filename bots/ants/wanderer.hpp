#pragma once

#include "bots/ants/traffic.hpp"
#include "bots/luck.hpp"

namespace formic::ants {

// Each ant steps in a random direction, if that way is open.
class Wanderer {
public:
    explicit Wanderer(const Briefing& briefing)
        : torus_(briefing.torus), luck_(briefing.player_seed), traffic_(torus_) {}

    std::span<const Order> command(const View& view) {
        traffic_.begin_turn(view);
        for (const Piece& ant : view.ants) {
            const Direction way = directions[luck_.below(directions.size())];
            if (ant.owner == 0 && traffic_.is_open(torus_.step(ant.cell, way))) traffic_.move(ant.cell, way);
        }
        return traffic_.orders();
    }

private:
    Torus torus_;
    Luck luck_;
    Traffic traffic_;
};

}  // namespace formic::ants
