#include "server/contest/tournament_order.hpp"

#include <algorithm>

#include "referee/games.hpp"
#include "referee/random.hpp"
#include "server/contest/entries.hpp"
#include "server/submit/bot_argument.hpp"
#include "server/tournament/enrolment.hpp"

namespace formic {
namespace {

PlannedBot uploaded_bot(const Builder& builder, const std::string& name, const SourceBot& source) {
    if (!is_valid_name(name)) throw UsageError("'{}' cannot name a bot: {}", name, name_rule);
    if (!builder.has(source)) throw UsageError("the source of {} has not been uploaded", name);
    return {name, source};
}

std::vector<PlannedBot> ordered_bots(db::Database& database, const GameType& game, const std::string& argument) {
    constexpr std::string_view house_prefix = "house:";
    constexpr std::string_view source_infix = "=source:";
    if (const auto named = parse_arena_argument(argument)) {
        admission_to(database, named->arena);
        require_settled(database, named->arena);
        return arena_bots(database, game, named->arena, named->bot);
    }
    if (const auto infix = argument.find(source_infix); infix != std::string::npos) {
        return {uploaded_bot(Builder(database.folder()), argument.substr(0, infix),
                             {argument.substr(infix + source_infix.size())})};
    }
    if (!argument.starts_with(house_prefix)) {
        throw UsageError("a server plays only @ARENA, @ARENA/BOT, house:NAME and NAME=source:HASH, not '{}'", argument);
    }
    const HouseBot house{argument.substr(house_prefix.size())};
    house_program(house, game);
    return {{house.name, house}};
}

std::vector<MapFile> ordered_maps(const ArenaConfig& arena, const std::string& maps) {
    if (maps == "generated") return {};
    if (maps == "arena" || (maps.empty() && arena.final_maps.empty())) return arena.ladder.conditions.maps;
    if (maps != "final" && !maps.empty()) throw UsageError("maps must be final, arena or generated");
    if (arena.final_maps.empty()) throw UsageError("{} has no final_maps in the config file", arena.name);
    return arena.final_maps;
}

Conditions ordered_conditions(const TournamentOrder& order, const Arena* arena) {
    if (arena == nullptr) {
        if (order.game.empty()) throw UsageError("name the game, or some bots as @ARENA or @ARENA/BOT");
        if (!order.maps.empty() && order.maps != "generated") throw UsageError("only an arena has {} maps", order.maps);
        return standard_conditions(find_game(order.game));
    }
    Conditions conditions = arena->conditions();
    if (!order.game.empty() && order.game != conditions.game) {
        throw UsageError("the bots of @{} play {}, not {}", arena->config().name, conditions.game, order.game);
    }
    if (order.adjustments.maps.empty()) conditions.maps = ordered_maps(arena->config(), order.maps);
    return conditions;
}

}  // namespace

const Arena* arena_of(const TournamentOrder& order, const Arenas& arenas) {
    for (const std::string& argument : order.bots) {
        if (const auto named = parse_arena_argument(argument)) return &find_arena(arenas, named->arena);
    }
    return nullptr;
}

Plan plan_for(const TournamentOrder& order, const Arenas& arenas, db::Database& database) {
    const Arena* const arena = arena_of(order, arenas);
    Plan plan{.format = order.format,
              .conditions = ordered_conditions(order, arena),
              .seed = order.seed.value_or(unguessable_seed()),
              .games = order.games,
              .mirrored = order.mirrored,
              .hypotheses = order.hypotheses};
    for (const std::string& argument : order.bots) {
        for (PlannedBot& bot : ordered_bots(database, find_game(plan.conditions.game), argument)) {
            // So that a gauntlet can be "@dice/alice" against "@dice".
            if (bot.version == 0 || std::ranges::count(plan.bots, bot.version, &PlannedBot::version) == 0) {
                plan.bots.push_back(std::move(bot));
            }
        }
    }
    order.adjustments.apply_to(plan.conditions);
    plan.conditions.seats = order.adjustments.seats_under(plan.conditions, arena != nullptr, plan.bots.size());
    return settle(std::move(plan));
}

}  // namespace formic
