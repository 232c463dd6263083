#include "common/text.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

namespace formic {

TEST_CASE("words are taken one at a time, whatever the blanks") {
    std::string_view line = "  MOVE\t0:N \r";
    CHECK(take_word(line) == "MOVE");
    CHECK(take_word(line) == "0:N");
    CHECK(take_word(line).empty());
}

TEST_CASE("lines are the same however the file was saved") {
    const std::vector<std::string_view> lines{"a", "", "b"};
    for (const auto* text : {"a\n\nb\n", "a\r\n\r\nb", "a\r\rb\r", "\uFEFFa\n\nb"}) {
        CHECK(split_lines(text) == lines);
    }
}

TEST_CASE("a number is the whole text or nothing") {
    CHECK(parse_number<int>("-12") == -12);
    CHECK_FALSE(parse_number<int>("12x"));
    CHECK_FALSE(parse_number<int>(""));
    CHECK_FALSE(parse_number<int>("99999999999"));
}

TEST_CASE("printable keeps text and disarms the rest") {
    CHECK(printable("Würfel\t🐜\n") == "Würfel\t🐜\n");
    CHECK(printable(std::string_view("\x1b[2J\0\xff\xc2\x9b", 8)) == R"(\x1b[2J\x00\xff\xc2\x9b)");
    CHECK(rc::check([](const std::string& bytes) { RC_ASSERT(printable(printable(bytes)) == printable(bytes)); }));
}

}  // namespace formic
