#pragma once

#include "bots/decision_model/question.hpp"

// The JSON of TypeSafe's System One API, for a single question of the type `choice`.
namespace formic::colony {

inline constexpr std::string_view system_one_path = "/v1/systemone";

std::string request_body(std::string_view model, std::string_view queens_order, const Question& question);

struct Verdict {
    std::string choice;
    double confidence = 0;
    std::uint32_t input_tokens = 0;
};

// Nothing if this is no answer of that API.
std::optional<Verdict> parse_verdict(std::string_view body);

}  // namespace formic::colony
