#pragma once

#include "bots/dice/strategy.hpp"

namespace formic::dice {

// Saves once the turn holds `points`. A roll gains 2.5 on average and risks a sixth of the turn's points, so holding
// at 15 scores fastest. Holding a little longer wins more often, since three turns of 17 reach 50.
inline Strategy hold_at(int points) {
    return [points](const Position& position) { return position.unsaved >= points ? Decision::save : Decision::roll; };
}

// Goes for the whole target in one turn.
inline Decision never_save(const Position& /*position*/) { return Decision::roll; }

}  // namespace formic::dice
