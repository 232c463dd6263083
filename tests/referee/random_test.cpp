#include "referee/random.hpp"

#include <cstdlib>
#include <map>
#include <set>

#include <doctest/doctest.h>

namespace formic {

TEST_CASE("seed, purpose and index each give another stream") {
    const std::set firsts{Random(1, "a").next(), Random(2, "a").next(), Random(1, "b").next(),
                          Random(1, "a", 1).next()};
    CHECK(firsts.size() == 4);
}

TEST_CASE("jumping to a stream is like starting on it") {
    Random jumped(1, "a");
    jumped.next();
    jumped.jump_to(5);
    Random fresh(1, "a", 5);
    std::set<std::uint64_t> draws;
    for (int count = 0; count < 20; ++count) CHECK(*draws.insert(jumped.next()).first == fresh.next());
    CHECK(draws.size() == 20);
}

TEST_CASE("every order of a shuffle is about equally likely") {
    Random random(1, "shuffle");
    std::map<std::vector<int>, int> counts;
    for (int count = 0; count < 6000; ++count) {
        std::vector items{1, 2, 3};
        random.shuffle(items);
        ++counts[items];
    }
    CHECK(counts.size() == 6);
    for (const auto& [order, count] : counts) CHECK(std::abs(count - 1000) < 100);
}

}  // namespace formic
