#include "referee/ants/sight.hpp"

namespace formic::ants {

Sight::Sight(const Position& position, int viewradius2) : position_(position) {
    for (const Cell offset : offsets_within(position.torus, viewradius2)) {
        if (spans_.empty() || spans_.back().offset.row != offset.row) spans_.push_back({offset});
        ++spans_.back().length;
    }
    for (int seat = 0; seat < position.seats(); ++seat) {
        watchers_.push_back({CellSet(position.torus), position.water, {seat}});
    }
}

void Sight::survey() {
    const Torus torus = position_.torus;
    for (Watcher& watcher : watchers_) watcher.visible.clear();
    for (const Ant& ant : position_.ants) {
        CellSet& visible = watchers_[ant.owner].visible;
        for (const Span& span : spans_) {
            const Cell first = torus.wrap(ant.cell + span.offset);
            const int before_edge = std::min(span.length, torus.cols - first.col);
            visible.insert_run(first, before_edge);
            visible.insert_run({first.row, 0}, span.length - before_edge);
        }
    }
}

void Sight::write_turn(std::string& text, int seat) {
    look_at_ants(watchers_[seat]);
    look_at_the_rest(watchers_[seat], seat);
    view_.turn = position_.turn + 1;
    write(text, view_);
}

// A rival that is first met as a hill or a corpse in this last view gets its number too late for the lists.
void Sight::write_end(std::string& text, int seat) {
    Watcher& watcher = watchers_[seat];
    look_at_ants(watcher);
    std::vector<Standing> standings;
    for (const int met : watcher.met) {
        const Colony& colony = position_.colonies[met];
        standings.push_back({colony.score, name_of(colony.fate), colony.turns});
    }
    look_at_the_rest(watcher, seat);
    ants::write_end(text, position_.seats(), standings, view_);
}

int Sight::Watcher::number_of(int seat) {
    const auto number = std::ranges::find(met, seat) - met.begin();
    if (number == std::ssize(met)) met.push_back(seat);
    return static_cast<int>(number);
}

void Sight::look_at_ants(Watcher& watcher) {
    view_.clear();
    position_.ant_cells.for_each_also_in(watcher.visible, [&](Cell cell) {
        view_.ants.push_back({cell, watcher.number_of(position_.ant_owners[cell])});
    });
}

void Sight::look_at_the_rest(Watcher& watcher, int seat) {
    watcher.unseen_water.for_each_also_in(watcher.visible, [&](Cell cell) {
        view_.water.push_back(cell);
        watcher.unseen_water.erase(cell);
    });
    for (const Hill& hill : position_.hills) {
        if (hill.stands && watcher.visible.contains(hill.cell)) {
            view_.hills.push_back({hill.cell, watcher.number_of(hill.owner)});
        }
    }
    position_.food.for_each_also_in(watcher.visible, [&](Cell cell) { view_.food.push_back(cell); });
    for (const Ant& ant : position_.dead) {
        if (ant.owner == seat || watcher.visible.contains(ant.cell)) {
            view_.dead.push_back({ant.cell, watcher.number_of(ant.owner)});
        }
    }
}

}  // namespace formic::ants
