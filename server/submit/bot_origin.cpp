#include "server/submit/bot_origin.hpp"

#include <nlohmann/json.hpp>

#include "common/error.hpp"

namespace formic {
namespace {

nlohmann::json origin_json(const HouseBot& bot) { return {{"house", bot.name}}; }

nlohmann::json origin_json(const SourceBot& bot) { return {{"source", bot.hash}}; }

nlohmann::json origin_json(const TypedBot& bot) {
    return {{"command", bot.command}, {"folder", bot.folder.string()}, {"reuse", bot.reuse}};
}

}  // namespace

std::string encode_origin(const BotOrigin& origin) {
    try {
        return std::visit([](const auto& bot) { return origin_json(bot).dump(); }, origin);
    } catch (const nlohmann::json::type_error&) {
        throw Error("a bot's command, and the folder it runs in, must be UTF-8");
    }
}

BotOrigin decode_origin(std::string_view text) {
    try {
        const auto json = nlohmann::json::parse(text);
        const auto field = [&](const char* key) { return json.at(key).get<std::string>(); };
        if (json.contains("house")) return HouseBot{field("house")};
        if (json.contains("source")) return SourceBot{field("source")};
        return TypedBot{field("command"), field("folder"), json.at("reuse").get<bool>()};
    } catch (const nlohmann::json::exception& error) {
        throw Error("cannot tell how to start a bot from '{}': {}", text, error.what());
    }
}

}  // namespace formic
