#include "bots/decision_model/system_one.hpp"

#include <nlohmann/json.hpp>

namespace formic::colony {

using Json = nlohmann::json;

std::string request_body(std::string_view model, std::string_view queens_order, const Question& question) {
    Json body{{"model", model}};
    body["state"] = {{"the ant queen says", queens_order},
                     {"the ant is carrying", question.carrying ? "a fruit" : "nothing"},
                     {"the ant is", question.at_home ? "in the nest" : "outside the nest"},
                     {"the ant can see", question.sights}};
    Json& step = body["questions"]["step"];
    step["type"] = "choice";
    step["instructions"] = "In which direction should the ant take its next step, to do as the queen says?";
    for (const auto& [direction, description] : question.choices) {
        step["criteria"][std::string(word_for(direction))] = description.empty() ? Json() : Json(description);
    }
    return body.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Verdict> parse_verdict(std::string_view body) {
    try {
        const Json answer = Json::parse(body);
        const Json& step = answer.at("answers").at("step");
        const Json::json_pointer tokens("/usage/input_tokens");
        const bool has_tokens = answer.contains(tokens) && answer[tokens].is_number_unsigned();
        return Verdict{step.at("choice").get<std::string>(), step.at("confidence").get<double>(),
                       has_tokens ? answer[tokens].get<std::uint32_t>() : 0};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace formic::colony
