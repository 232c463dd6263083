#include "server/contest/tournaments.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/contest/entries.hpp"
#include "server/contest/refusal.hpp"
#include "server/submit/bot_argument.hpp"
#include "server/tournament/draw.hpp"
#include "server/tournament/enrolment.hpp"

namespace formic {
namespace {

std::vector<PlannedBot> ordered_bots(db::Database& database, const GameType& game, const std::string& argument) {
    constexpr std::string_view house_prefix = "house:";
    if (const auto named = parse_arena_argument(argument)) {
        admission_to(database, named->arena);
        require_settled(database, named->arena);
        return arena_bots(database, game, named->arena, named->bot);
    }
    if (!argument.starts_with(house_prefix)) {
        throw UsageError("a server plays only @ARENA, @ARENA/BOT and house:NAME, not '{}'", argument);
    }
    const HouseBot house{argument.substr(house_prefix.size())};
    house_program(house, game);
    return {{house.name, house}};
}

std::vector<MapFile> ordered_maps(const ArenaConfig& arena, const TournamentOrder& order) {
    if (!order.map_files.empty()) return order.map_files;
    if (order.maps == "generated") return {};
    if (order.maps == "arena" || (order.maps.empty() && arena.final_maps.empty())) return arena.ladder.conditions.maps;
    if (order.maps != "final" && !order.maps.empty()) throw UsageError("maps must be final, arena or generated");
    if (arena.final_maps.empty()) throw UsageError("{} has no final_maps in the config file", arena.name);
    return arena.final_maps;
}

}  // namespace

Tournaments::Tournaments(const Facilities& facilities, const Arenas& arenas)
    : facilities_(facilities), arenas_(arenas) {
    for (const std::string& name : Tournament::unfinished(facilities.databases.folder(), Tournament::Keeper::server)) {
        try {
            resume(name);
        } catch (const Error& error) {
            spdlog::warn("{} is not resumed: {}", name, printable(error.what()));
        }
    }
}

Estimate Tournaments::estimate(db::Database& database, const TournamentOrder& order) const {
    const Plan plan = plan_for(database, order);
    Estimate estimate{plan.bots.size(), Draw(plan).size()};
    if (const auto match_ms = db::usual_duration_ms(database, arena_of(order).id())) {
        const auto waves = static_cast<double>(estimate.matches) / static_cast<double>(facilities_.jobs);
        estimate.seconds = std::max(waves, 1.0) * std::max(*match_ms, 1.0) / 1000;
    }
    return estimate;
}

std::string Tournaments::start(db::Database& database, const std::string& name, const TournamentOrder& order) {
    const auto tournament =
        Tournament::create(database.folder(), name, plan_for(database, order), Tournament::Keeper::server);
    run(tournament);
    return tournament->name();
}

void Tournaments::stop(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = running_.find(name);
    if (found == running_.end()) throw Refusal(Cause::conflict, "this server is not running a tournament '{}'", name);
    found->second->stop();
}

void Tournaments::resume(const std::string& name) {
    const auto row = db::find_tournament(*facilities_.databases.borrow(), name);
    if (!row) throw NotFound("there is no tournament '{}'", name);
    if (row->kind != db::TournamentKind::arena && !decode_plan(row->plan).kept_by_server) {
        // It may hold typed commands, which no request from the network may start.
        throw Refusal(Cause::conflict, "{0} was started on a command line: use `formic resume {0}`", name);
    }
    tidy();
    run(Tournament::resume(facilities_.databases.folder(), name));
}

void Tournaments::tidy() {
    const std::lock_guard lock(mutex_);
    std::erase_if(running_, [this](const auto& entry) {
        const Progress progress = entry.second->progress();
        if (!progress.ended) return false;
        facilities_.engine.remove(*entry.second);
        spdlog::info("{} has ended after {} of {} matches{}{}", entry.first, progress.played, progress.total,
                     progress.failure.empty() ? "" : ": ", printable(progress.failure));
        return true;
    });
}

const Arena& Tournaments::arena_of(const TournamentOrder& order) const {
    for (const std::string& argument : order.bots) {
        if (const auto named = parse_arena_argument(argument)) return find_arena(arenas_, named->arena);
    }
    throw UsageError("name the bots as @ARENA or @ARENA/BOT: the first arena named sets the game and its limits");
}

Plan Tournaments::plan_for(db::Database& database, const TournamentOrder& order) const {
    const Arena& arena = arena_of(order);
    Plan plan{.format = order.format,
              .conditions = arena.conditions(),
              .seed = order.seed.value_or(unguessable_seed()),
              .games = order.games};
    plan.conditions.maps = ordered_maps(arena.config(), order);
    for (const std::string& argument : order.bots) {
        for (PlannedBot& bot : ordered_bots(database, arena.game(), argument)) {
            // So that a gauntlet can be "@dice/alice" against "@dice".
            if (bot.version == 0 || std::ranges::count(plan.bots, bot.version, &PlannedBot::version) == 0) {
                plan.bots.push_back(std::move(bot));
            }
        }
    }
    return settle(std::move(plan));
}

void Tournaments::run(std::shared_ptr<Tournament> tournament) {
    spdlog::info("{} is running", tournament->name());
    const std::lock_guard lock(mutex_);
    auto& slot = running_[tournament->name()];
    if (slot) facilities_.engine.remove(*slot);
    slot = tournament;
    facilities_.engine.add(std::move(tournament));
}

}  // namespace formic
