#pragma once

#include "db/totals.hpp"

namespace formic {

// What ranks bots in a game of one seat.
struct MeanScore {
    double mean = 0;
    std::optional<double> margin;  // Half the width of the 95% interval; nothing after a single match.
};

// There must have been a match.
MeanScore mean_score(const db::Totals& totals);

// Whether the data cannot yet separate them.
bool are_close(const MeanScore& a, const MeanScore& b);

}  // namespace formic
