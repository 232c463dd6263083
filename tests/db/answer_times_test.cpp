#include "db/answer_times.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "common/error.hpp"

namespace formic {
namespace {

std::vector<std::int64_t> some_times() {
    const auto time = rc::gen::mapcat(
        rc::gen::inRange(1, 30), [](int bits) { return rc::gen::inRange<std::int64_t>(0, std::int64_t{1} << bits); });
    return *rc::gen::nonEmpty(rc::gen::container<std::vector<std::int64_t>>(time));
}

AnswerTimes histogram_of(const std::vector<std::int64_t>& times, AnswerTimes histogram = {}) {
    for (const std::int64_t time : times) histogram.add(std::chrono::microseconds(time));
    return histogram;
}

}  // namespace

TEST_CASE("quantiles are within 7% and the worst time is exact") {
    CHECK(rc::check([] {
        auto times = some_times();
        const AnswerTimes histogram = histogram_of(times);
        std::ranges::sort(times);
        const std::int64_t median = times[(times.size() - 1) / 2];
        const std::int64_t p99 = times[(99 * times.size() - 1) / 100];
        RC_ASSERT(100 * std::abs(histogram.median().count() - median) <= 7 * median);
        RC_ASSERT(100 * std::abs(histogram.p99().count() - p99) <= 7 * p99);
        RC_ASSERT(histogram.worst().count() == times.back());
        RC_ASSERT(histogram.count() == std::ssize(times));
    }));
}

TEST_CASE("merging and storing a histogram lose nothing") {
    CHECK(rc::check([] {
        const auto first = some_times();
        const auto second = some_times();
        AnswerTimes merged = AnswerTimes::from_bytes(histogram_of(first).to_bytes());
        merged.merge(histogram_of(second));
        RC_ASSERT(merged == histogram_of(second, histogram_of(first)));
    }));
}

TEST_CASE("no answers, absurd times and damaged bytes") {
    CHECK(AnswerTimes().median().count() == 0);
    const AnswerTimes absurd = histogram_of({-5, 86'400'000'000});
    CHECK(absurd.median().count() == 0);
    CHECK(absurd.worst() == std::chrono::hours(24));
    CHECK_THROWS_AS(AnswerTimes::from_bytes(absurd.to_bytes().substr(0, 20)), Error);
}

}  // namespace formic
