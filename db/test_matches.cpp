#include "db/test_matches.hpp"

namespace formic::db {
namespace {

std::vector<TestMatch> read_test_matches(Rows rows) {
    std::vector<TestMatch> tests;
    for (TestMatch test; rows.next(test.id, test.arena, test.user, test.match, test.failure);) tests.push_back(test);
    return tests;
}

}  // namespace

std::int64_t add_test_match(Database& database, const TestMatch& test) {
    return database.insert("INSERT INTO test_matches (arena, user, created) VALUES (?, ?, ?)", test.arena, test.user,
                           std::chrono::system_clock::now());
}

void finish_test_match(Database& database, const TestMatch& test) {
    database.run("UPDATE test_matches SET match = ?, failure = ? WHERE id = ?", test.match, test.failure, test.id);
}

void fail_pending_test_matches(Database& database, std::string_view why) {
    database.run("UPDATE test_matches SET failure = ? WHERE match IS NULL AND failure = ''", why);
}

std::optional<TestMatch> find_test_match(Database& database, std::int64_t id) {
    auto found =
        read_test_matches(database.query("SELECT id, arena, user, match, failure FROM test_matches WHERE id = ?", id));
    if (found.empty()) return std::nullopt;
    return std::move(found.front());
}

std::vector<TestMatch> test_matches_since(Database& database, OwnerId user, Time since) {
    return read_test_matches(database.query(
        "SELECT id, arena, user, match, failure FROM test_matches WHERE user = ? AND created >= ?", user, since));
}

}  // namespace formic::db
