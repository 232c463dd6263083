#pragma once

#include "server/contest/database_pool.hpp"
#include "server/match/engine.hpp"
#include "server/submit/builder.hpp"

namespace formic {

// What the parts of a running server share. All of it is thread-safe, and outlives them.
struct Facilities {
    DatabasePool& databases;
    Builder& builder;
    Engine& engine;
    std::string organiser_token;
    std::size_t jobs = 1;  // How many matches the engine plays at once.
};

}  // namespace formic
