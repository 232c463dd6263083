#include "server/tournament/bulletin.hpp"

#include <nlohmann/json.hpp>

#include "server/tournament/comparison.hpp"

namespace formic {

nlohmann::json bulletin_json(const Bulletin& bulletin) {
    const Progress& progress = bulletin.progress;
    return {{"name", bulletin.name},
            {"game", bulletin.game},
            {"format", name_of(bulletin.format)},
            {"mirrored", bulletin.mirrored},
            {"bots", bulletin.bots},
            {"matches", progress.played},
            {"planned", progress.total},
            {"ended", progress.ended},
            {"complete", progress.complete},
            {"failure", progress.failure},
            {"comparison", progress.test ? comparison_json(bulletin) : nlohmann::json()}};
}

Bulletin read_bulletin(const nlohmann::json& object) {
    Bulletin bulletin{.name = object.at("name"),
                      .game = object.at("game"),
                      .format = parse_format(object.at("format").get<std::string>()),
                      .mirrored = object.at("mirrored"),
                      .bots = object.at("bots"),
                      .progress = {.played = object.at("matches"),
                                   .total = object.at("planned"),
                                   .ended = object.at("ended"),
                                   .complete = object.at("complete"),
                                   .failure = object.at("failure")}};
    if (const auto& test = object.at("comparison"); !test.is_null()) {
        bulletin.progress.test.emplace(Hypotheses{test.at("elo0"), test.at("elo1"), test.at("alpha"), test.at("beta")},
                                       test.at("pairs").get<SequentialTest::Counts>());
    }
    return bulletin;
}

}  // namespace formic
