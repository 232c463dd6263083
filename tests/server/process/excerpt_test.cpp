#include "server/process/excerpt.hpp"

#include <doctest/doctest.h>

namespace formic {

TEST_CASE("an excerpt keeps a short text whole, and the two ends of a long one") {
    const std::string start(Excerpt::bytes_at_each_end, 'a');
    const std::string end(Excerpt::bytes_at_each_end, 'z');
    Excerpt excerpt;
    excerpt.append(start + end);
    CHECK(excerpt.take() == start + end);

    for (const std::string& piece : {start + "mid", std::string("dle"), end}) excerpt.append(piece);
    CHECK(excerpt.take() == start + "\n[... 6 bytes left out ...]\n" + end);
    CHECK(excerpt.take().empty());
}

}  // namespace formic
