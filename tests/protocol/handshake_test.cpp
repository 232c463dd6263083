#include "protocol/handshake.hpp"

#include <doctest/doctest.h>

namespace formic {

TEST_CASE("AUTH gives a name and perhaps a token, and ignores the rest") {
    CHECK(parse_auth("AUTH ada")->token.empty());
    const auto credentials = parse_auth("auth ada secret and more words ");
    CHECK(credentials->name == "ada");
    CHECK(credentials->token == "secret");
    CHECK(parse_auth(auth_line(*credentials))->token == "secret");
    CHECK_FALSE(parse_auth("GET / HTTP/1.1"));
}

TEST_CASE("the server's lines are recognised") {
    CHECK(is_hello(hello_line("formic")));
    CHECK(parse_deny(deny_line("no guests here")) == "no guests here");
    CHECK_FALSE(parse_deny("TURN 0 0 go"));
}

TEST_CASE("names") {
    CHECK(is_valid_name("Ada_1.0-b"));
    CHECK(is_valid_name(std::string(32, 'a')));
    CHECK_FALSE(is_valid_name(std::string(33, 'a')));
    for (const auto* name : {"", "a b", "a/b", "zoë"}) CHECK_FALSE(is_valid_name(name));
}

}  // namespace formic
