#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "server/tournament/bulletin.hpp"

namespace formic {

// What a comparison has found, as the object that docs/tournaments.md describes.
nlohmann::json comparison_json(const Bulletin& bulletin);

// The same in plain words, on a few lines.
std::string describe_comparison(const Bulletin& bulletin);

}  // namespace formic
