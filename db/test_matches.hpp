#pragma once

#include "db/bots.hpp"

namespace formic::db {

// An unrated match that someone has asked for.
struct TestMatch {
    std::int64_t id = 0;
    std::string arena;
    std::optional<OwnerId> user;   // Nothing for the organiser.
    std::optional<MatchId> match;  // Once it has been played.
    std::string failure;           // If it could not be.

    bool is_pending() const { return !match && failure.empty(); }
};

std::int64_t add_test_match(Database& database, const TestMatch& test);
void finish_test_match(Database& database, const TestMatch& test);
void fail_pending_test_matches(Database& database, std::string_view why);

std::optional<TestMatch> find_test_match(Database& database, std::int64_t id);
std::vector<TestMatch> test_matches_since(Database& database, OwnerId user, Time since);

}  // namespace formic::db
