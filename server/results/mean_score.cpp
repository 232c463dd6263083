#include "server/results/mean_score.hpp"

#include <cmath>

#include <boost/math/distributions/students_t.hpp>

namespace formic {

MeanScore mean_score(const db::Totals& totals) {
    const auto matches = static_cast<double>(totals.matches);
    const double mean = static_cast<double>(totals.score) / matches;
    if (totals.matches < 2) return {mean};
    // One more match, a point off the mean, keeps a short run of equal scores from passing for certainty.
    const double variance = (std::max(totals.score_squares - matches * mean * mean, 0.0) + 1) / (matches - 1);
    const double deviations = boost::math::quantile(boost::math::students_t(matches - 1), 0.975);
    return {mean, deviations * std::sqrt(variance / matches)};
}

bool are_close(const MeanScore& a, const MeanScore& b) {
    return !a.margin || !b.margin || std::abs(a.mean - b.mean) <= std::hypot(*a.margin, *b.margin);
}

}  // namespace formic
