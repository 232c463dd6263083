#include "referee/ants/position.hpp"

namespace formic::ants {

Position::Position(const Map& map)
    : torus(map.torus),
      water(map.water),
      colonies(map.seats),
      ant_owners(torus, nobody),
      ant_cells(torus),
      food(torus) {
    for (const Piece& hill : map.hills) {
        hills.push_back({hill.cell, hill.owner});
        add_ant(hill.cell, hill.owner);
    }
    for (Colony& colony : colonies) colony.score = standing_hills(0);
}

int Position::standing_hills(int seat) const {
    return static_cast<int>(std::ranges::count_if(hills, [&](const Hill& h) { return h.stands && h.owner == seat; }));
}

void Position::add_ant(Cell cell, int owner) {
    ants.push_back({cell, owner, births++});
    put_down(ants.back());
    ++colonies[owner].ants;
}

void Position::add_food(Cell cell) {
    food.insert(cell);
    ++food_count;
    new_food.push_back(cell);
}

void Position::put_down(const Ant& ant) {
    ant_owners[ant.cell] = static_cast<std::int8_t>(ant.owner);
    ant_cells.insert(ant.cell);
}

void Position::lift(const Ant& ant) {
    ant_owners[ant.cell] = nobody;
    ant_cells.erase(ant.cell);
}

}  // namespace formic::ants
