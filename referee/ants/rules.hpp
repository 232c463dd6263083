#pragma once

#include "referee/ants/ending.hpp"
#include "referee/ants/fortune.hpp"
#include "referee/ants/orders.hpp"

namespace formic::ants {

// Changes a position as the rules say.
class Rules {
public:
    Rules(Position& position, const Settings& settings, Fortune& fortune, Narrator narrator);

    void play_turn(OrderBook& orders);

    // The seat's ants stay where they are.
    void eject(int seat, Fate fate);

    // A lone survivor gets every hill that is left.
    void award_bonus();

    const Dominance& dominance() const { return dominance_; }

private:
    void move_ants(OrderBook& orders);
    void fight();
    void raze_hills();
    void spawn_ants();
    void gather_food();

    // Of the ants on the board, which `is_doomed` sees unchanged.
    template <typename IsDoomed>
    void kill(IsDoomed is_doomed);

    // Visits the cell and the owner of each ant at one of these offsets.
    template <typename Visit>
    void for_ants_around(Cell cell, const std::vector<Cell>& offsets, Visit visit) const;

    void harvest(Cell cell);
    void raze(Hill& hill, int by);
    void charge_for(Hill& hill);
    void tell_losses() const;

    Position& position_;
    Fortune& fortune_;
    Narrator narrator_;
    Dominance dominance_;
    std::vector<Cell> attack_offsets_;
    std::vector<Cell> gather_offsets_;
    Layer<std::uint16_t> counts_;  // Under each ant: how many share its cell, and then how many enemies it fights.
};

}  // namespace formic::ants
