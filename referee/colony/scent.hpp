#pragma once

#include "protocol/colony_geometry.hpp"
#include "referee/colony/settings.hpp"

namespace formic::colony {

struct Scent {
    int seat = 0;
    double strength = 0;
    bool is_present = false;  // Strong enough to count.

    int thousandths() const { return static_cast<int>(strength * 2000 + 1) / 2; }
};

// A cell remembers its mark and when that was laid, so fading the whole board is one increment.
// Only multiplication is used: pow() may round differently from one machine to the next, and a replay must not.
class ScentField {
public:
    ScentField(Size size, const Settings& settings);

    void mark(Cell cell, int seat, int since_nest);
    void fade() { ++now_; }

    Scent at(Cell cell) const {
        const Mark& mark = marks_[cell];
        const double strength = mark.strength * power(fading_, now_ - mark.laid);
        return {mark.seat, strength, strength >= threshold_};
    }

private:
    struct Mark {
        double strength = 0;
        int laid = 0;
        int seat = 0;
    };

    // A table of powers ends with 0, which stands for all that are below the threshold.
    static double power(const std::vector<double>& powers, std::size_t exponent) {
        return powers[std::min(exponent, powers.size() - 1)];
    }

    Grid<Mark> marks_;
    std::vector<double> step_decay_;
    std::vector<double> fading_;
    double threshold_;
    int now_ = 0;
};

}  // namespace formic::colony
