#include "referee/colony/scent.hpp"

#include <utility>

namespace formic::colony {
namespace {

// The factor that halves in `half_life` rounds, by bisection. It errs upwards, so that an exact half is never less.
double fading_factor(int half_life) {
    double low = 0;
    double high = 1;
    for (int bit = 0; bit < 53; ++bit) {
        const double middle = (low + high) / 2;
        double left = 1;
        for (int round = 0; round < half_life; ++round) left *= middle;
        (left < 0.5 ? low : high) = middle;
    }
    return high;
}

std::vector<double> powers_of(double base, const Settings& settings) {
    std::vector<double> powers;
    for (double power = 1; power >= settings.scent_threshold && std::cmp_less_equal(powers.size(), settings.rounds);
         power *= base) {
        powers.push_back(power);
    }
    powers.push_back(0);
    return powers;
}

}  // namespace

ScentField::ScentField(Size size, const Settings& settings)
    : marks_(size),
      step_decay_(powers_of(settings.scent_step_decay, settings)),
      fading_(powers_of(fading_factor(settings.scent_half_life), settings)),
      threshold_(settings.scent_threshold) {}

void ScentField::mark(Cell cell, int seat, int since_nest) {
    const double strength = power(step_decay_, since_nest);
    const Scent present = at(cell);
    if (present.seat != seat || present.strength < strength) marks_[cell] = {strength, now_, seat};
}

}  // namespace formic::colony
