#include "server/tournament/sequential_test.hpp"

#include <cmath>

#include <doctest/doctest.h>

#include "common/error.hpp"
#include "referee/random.hpp"

namespace formic {
namespace {

SequentialTest test_fed_only(std::size_t half_points) {
    SequentialTest test({});
    while (test.verdict() == Verdict::undecided) test.add(half_points);
    return test;
}

// In a share `split` of the pairs luck decides, and each bot wins once. The other pairs go wholly to one bot.
std::size_t simulated_pair(Random& random, double elo, double split) {
    const double draw = static_cast<double>(random.below(1 << 30)) / (1 << 30);
    if (draw < split) return 2;
    return draw < split + expected_score(elo) - split / 2 ? 4 : 0;
}

double share_of_verdicts(Verdict verdict, const Hypotheses& hypotheses, double elo, double split) {
    constexpr int runs = 1000;
    Random random(1, "simulation");
    int count = 0;
    for (int run = 0; run < runs; ++run) {
        SequentialTest test(hypotheses);
        while (test.verdict() == Verdict::undecided) test.add(simulated_pair(random, elo, split));
        count += test.verdict() == verdict ? 1 : 0;
    }
    return static_cast<double>(count) / runs;
}

}  // namespace

TEST_CASE("with wins and losses only, the ratio is Wald's") {
    SequentialTest test({});
    for (const std::size_t half_points : {4, 0, 4, 4, 0}) test.add(half_points);
    const double better = expected_score(10);
    CHECK(test.log_likelihood_ratio() == doctest::Approx(3 * std::log(2 * better) + 2 * std::log(2 * (1 - better))));
    CHECK(test.upper_bound() == doctest::Approx(std::log(19)));
    CHECK(test.estimate().elo == doctest::Approx(400 * std::log10(1.5)));
}

TEST_CASE("identical bots are found not stronger, with an interval around zero") {
    const auto test = test_fed_only(2);
    CHECK(test.verdict() == Verdict::not_stronger);
    CHECK(test.pairs() == 101);
    CHECK(test.estimate().elo == 0);
    CHECK(test.estimate().high > 5);
    CHECK(test.estimate().low == doctest::Approx(-test.estimate().high));
}

TEST_CASE("winning or losing every match gives a verdict and finite figures") {
    const auto winner = test_fed_only(4);
    CHECK(winner.verdict() == Verdict::stronger);
    CHECK(winner.estimate().low > 500);
    CHECK(winner.estimate().low < winner.estimate().elo);
    CHECK(winner.estimate().high == doctest::Approx(largest_elo_lead));
    const auto loser = test_fed_only(0);
    CHECK(loser.verdict() == Verdict::not_stronger);
    CHECK(loser.estimate().high < -500);
}

TEST_CASE("pairs after the verdict change nothing") {
    auto test = test_fed_only(4);
    const auto counts = test.counts();
    test.add(0);
    CHECK(test.counts() == counts);
}

TEST_CASE("the sequential test keeps its error rates") {
    // 1,000 runs give a standard error of 0.007 around 0.05, and of 0.009 around 0.1.
    const Hypotheses hypotheses{.elo0 = 0, .elo1 = 50, .alpha = 0.05, .beta = 0.1};
    for (const double split : {0.4, 0.8}) {
        const double false_alarms = share_of_verdicts(Verdict::stronger, hypotheses, 0, split);
        const double misses = share_of_verdicts(Verdict::not_stronger, hypotheses, 50, split);
        CAPTURE(split);
        CHECK(false_alarms < 0.05 + 2 * 0.007);
        CHECK(false_alarms > 0.02);
        CHECK(misses < 0.1 + 2 * 0.009);
        CHECK(misses > 0.04);
    }
}

TEST_CASE("hypotheses that make no sense are refused") {
    CHECK_NOTHROW(require_sensible({}));
    CHECK_THROWS_AS(require_sensible({.elo0 = 10, .elo1 = 10}), UsageError);
    CHECK_THROWS_AS(require_sensible({.elo1 = std::nan("")}), UsageError);
    CHECK_THROWS_AS(require_sensible({.alpha = 0}), UsageError);
    CHECK_THROWS_AS(require_sensible({.beta = 5}), UsageError);
}

}  // namespace formic
