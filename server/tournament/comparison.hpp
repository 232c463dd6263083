#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "server/tournament/plan.hpp"

namespace formic {

// What a comparison has found, as the object that docs/tournaments.md describes.
nlohmann::json comparison_json(const std::string& name, const Plan& plan, const SequentialTest& test);

// The same in plain words, on a few lines.
std::string describe_comparison(const Plan& plan, const SequentialTest& test);

}  // namespace formic
