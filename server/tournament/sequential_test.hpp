#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace formic {

// What a comparison tells apart, and how often it may be wrong.
struct Hypotheses {
    double elo0 = 0;      // NEW is no more than this much stronger...
    double elo1 = 10;     // ...or at least this much.
    double alpha = 0.05;  // The chance of "stronger" when the first holds.
    double beta = 0.05;   // The chance of "not stronger" when the second does.
};

// Throws UsageError.
void require_sensible(const Hypotheses& hypotheses);

enum class Verdict { undecided, stronger, not_stronger };

std::string_view name_of(Verdict verdict);

// Winning every match is an infinite lead, so estimates stop here.
inline constexpr double largest_elo_lead = 1000;

// NEW's lead in Elo points, with its 95% interval.
struct EloEstimate {
    double elo = 0;
    double low = 0;
    double high = 0;
};

// A generalised sequential probability ratio test over pairs of matches.
class SequentialTest {
public:
    // How many pairs gave NEW 0, 1/2, 1, 3/2 and 2 points.
    using Counts = std::array<std::int64_t, 5>;

    explicit SequentialTest(const Hypotheses& hypotheses) : hypotheses_(hypotheses) {}

    // One that has come to these counts.
    SequentialTest(const Hypotheses& hypotheses, const Counts& counts);

    // Takes NEW's half points from the next pair, 0 to 4. Ignores pairs that come after the verdict.
    void add(std::size_t half_points);

    Verdict verdict() const { return verdict_; }
    const Hypotheses& hypotheses() const { return hypotheses_; }
    const Counts& counts() const { return counts_; }
    std::int64_t pairs() const;

    // The evidence for "stronger", and the values at which the test stops.
    double log_likelihood_ratio() const { return ratio_; }
    double lower_bound() const;
    double upper_bound() const;

    // NEW's share of the points, from 0 to 1.
    double score() const;
    EloEstimate estimate() const;

private:
    void judge();

    Hypotheses hypotheses_;
    Counts counts_{};
    double ratio_ = 0;
    Verdict verdict_ = Verdict::undecided;
};

// The share of the points that a lead of `elo` is worth.
double expected_score(double elo);

}  // namespace formic
