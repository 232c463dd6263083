#include "protocol/handshake.hpp"

#include <doctest/doctest.h>

namespace formic {

TEST_CASE("AUTH gives a name and perhaps a token, and ignores the rest") {
    CHECK(standard_dialect.parse_login("AUTH ada")->token.empty());
    const auto credentials = standard_dialect.parse_login("auth ada secret and more words ");
    CHECK(credentials->name == "ada");
    CHECK(credentials->token == "secret");
    CHECK(standard_dialect.parse_login(standard_dialect.login_line(*credentials))->token == "secret");
    CHECK_FALSE(standard_dialect.parse_login("GET / HTTP/1.1"));
}

TEST_CASE("the server's lines are recognised") {
    CHECK(standard_dialect.may_begin_with(standard_dialect.greeting_line("formic")));
    CHECK(standard_dialect.parse_refusal(standard_dialect.refusal_lines("no guests here")) == "no guests here");
    CHECK_FALSE(standard_dialect.parse_refusal("TURN 0 0 go"));
}

TEST_CASE("names") {
    CHECK(is_valid_name("Ada_1.0-b"));
    CHECK(is_valid_name(std::string(32, 'a')));
    CHECK_FALSE(is_valid_name(std::string(33, 'a')));
    for (const auto* name : {"", "a b", "a/b", "zoë"}) CHECK_FALSE(is_valid_name(name));
}

}  // namespace formic
