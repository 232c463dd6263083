#pragma once

#include "db/bots.hpp"

namespace formic::db {

struct User {
    OwnerId id = 0;
    std::string name;  // Unique, whatever the case of its ASCII letters.
    std::string email;
    bool revoked = false;
    Time created;
};

OwnerId add_user(Database& database, std::string_view name, std::string_view email, std::string_view token_hash);

// Without a hash, no token opens the account.
void set_token_hash(Database& database, OwnerId id, std::optional<Blob> token_hash);

std::optional<User> find_user(Database& database, OwnerId id);
std::optional<User> find_user(Database& database, std::string_view name);
std::optional<User> find_user_by_token(Database& database, std::string_view token_hash);

// In order of name.
std::vector<User> all_users(Database& database);
std::int64_t count_users(Database& database);

// Empty for nobody.
std::string owner_name(Database& database, std::optional<OwnerId> id);

}  // namespace formic::db
