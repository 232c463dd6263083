#include "db/accounts.hpp"

#include <fmt/core.h>

namespace formic::db {
namespace {

template <typename... Values>
std::vector<User> select_users(Database& database, std::string_view clauses, const Values&... values) {
    std::vector<User> users;
    Rows rows = database.query(
        fmt::format("SELECT id, name, email, token_hash IS NULL, created FROM users {}", clauses), values...);
    for (User user; rows.next(user.id, user.name, user.email, user.revoked, user.created);) users.push_back(user);
    return users;
}

std::optional<User> only_user(std::vector<User> users) {
    if (users.empty()) return std::nullopt;
    return std::move(users.front());
}

}  // namespace

OwnerId add_user(Database& database, std::string_view name, std::string_view email, std::string_view token_hash) {
    return database.insert("INSERT INTO users (name, email, token_hash, created) VALUES (?, ?, ?, ?)", name, email,
                           Blob{token_hash}, std::chrono::system_clock::now());
}

void set_token_hash(Database& database, OwnerId id, std::optional<Blob> token_hash) {
    database.run("UPDATE users SET token_hash = ? WHERE id = ?", token_hash, id);
}

std::optional<User> find_user(Database& database, OwnerId id) {
    return only_user(select_users(database, "WHERE id = ?", id));
}

std::optional<User> find_user(Database& database, std::string_view name) {
    return only_user(select_users(database, "WHERE name = ?", name));
}

std::optional<User> find_user_by_token(Database& database, std::string_view token_hash) {
    return only_user(select_users(database, "WHERE token_hash = ?", Blob{token_hash}));
}

std::vector<User> all_users(Database& database) { return select_users(database, "ORDER BY name"); }

std::int64_t count_users(Database& database) { return *database.one<std::int64_t>("SELECT count(*) FROM users"); }

std::string owner_name(Database& database, std::optional<OwnerId> id) {
    return database.one<std::string>("SELECT name FROM users WHERE id = ?", id).value_or("");
}

}  // namespace formic::db
