#include "server/cli/match_options.hpp"

#include <algorithm>
#include <limits>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/games.hpp"
#include "referee/random.hpp"
#include "server/contest/entries.hpp"
#include "server/contest/submissions.hpp"
#include "server/submit/bot_argument.hpp"
#include "server/tournament/enrolment.hpp"
#include "server/tournament/own_referee.hpp"

namespace formic {
namespace {

constexpr std::string_view referee_prefix = "referee=";

// Those of the first arena named: a final is played by the rules that its bots were written for.
std::optional<Conditions> home_conditions(const std::vector<std::string>& bots,
                                          const std::filesystem::path& data_folder) {
    for (const auto& argument : bots) {
        const auto held = parse_arena_argument(argument);
        if (!held) continue;
        db::Database database(data_folder);
        return arena_conditions(database, held->arena);
    }
    return std::nullopt;
}

}  // namespace

void LimitOptions::add_to(Command command) {
    command.option("--turn-ms", given_.turn_ms, "The time limit for each answer")
        .shown_as("N")
        .between(1, longest_limit_ms);
    command.option("--startup-ms", given_.startup_ms, "Extra time for the first answer")
        .shown_as("N")
        .between(0, longest_limit_ms);
    command
        .option("--memory-mb", given_.memory_mb,
                fmt::format("Memory for each bot (default: {})", ResourceLimits().memory_mb))
        .shown_as("N")
        .between(1, most_memory_mb);
}

void MatchOptions::add_game_to(Command command) {
    command.option("GAME", game_, "One of " + list_names(all_games()) + "; or 'referee=COMMAND' for your own")
        .required();
}

void MatchOptions::add_to(Command command) {
    command.option("--seed", seed_, "Decides every random draw (default: a random one)").shown_as("N");
    command.option("--map", map_, "A map file, or a folder of maps (default: generated)").shown_as("PATH");
    command.option("--set", settings_, "Change an option of the game").shown_as("OPTION=VALUE");
    limits_.add_to(command);
    command.flag("--reuse", reuse_, "Let each typed command play match after match in one process");
    command.option("--referee-ms", referee_ms_, "The time limit for each step of your own referee")
        .shown_as("N")
        .between(1, longest_limit_ms);
    command.flag("--reuse-referee", reuse_referee_, "Let your own referee judge match after match in one process");
    data_.add_to(command);
    command.footer(bot_forms_help);
}

void MatchOptions::add_seats_to(Command command) {
    command.option("--seats", seats_, "Bots in each match (default: 2, or what the map has)")
        .shown_as("N")
        .between(1, most_seats_asked);
}

Plan MatchOptions::plan(const std::vector<std::string>& bots, bool all_play) const {
    const Conditions defaults = game_defaults();
    const GameType& game = find_game(defaults.game);
    const Adjustments changes = adjustments();
    const auto adjusted = [&](Conditions conditions) {
        changes.apply_to(conditions);
        adjust_referee(conditions);
        return conditions;
    };
    Plan plan{.conditions = adjusted(defaults), .seed = seed()};
    plan.bots = named_bots(bots, game, data_folder(), reuse_);
    if (all_play && seats_ && *seats_ != std::ssize(plan.bots)) {
        throw UsageError("{} seats take as many bots, not {}", *seats_, plan.bots.size());
    }
    auto at_home = home_conditions(bots, data_folder());
    if (at_home && defaults.referee) at_home->referee->program = defaults.referee->program;
    if (at_home) plan.conditions = adjusted(*at_home);
    const std::size_t count = plan.bots.size();
    plan.conditions.seats = all_play ? count : changes.seats_under(plan.conditions, at_home.has_value(), count);
    require_playable(plan.conditions);
    build_bots(plan.bots, data_folder());
    return plan;
}

TournamentOrder MatchOptions::order(const std::vector<std::string>& bots) const {
    if (game_.starts_with(referee_prefix) || referee_ms_ || reuse_referee_) {
        throw UsageError("a server uses only its arenas' referees: name the game as `external`, and a bot as @ARENA");
    }
    return {.game = std::string(find_game(game_).name), .bots = bots, .seed = seed(), .adjustments = adjustments()};
}

Conditions MatchOptions::game_defaults() const {
    if (game_.starts_with(referee_prefix)) return refereed_conditions(game_.substr(referee_prefix.size()), ".");
    return standard_conditions(find_game(game_));
}

void MatchOptions::adjust_referee(Conditions& conditions) const {
    if (!referee_ms_ && !reuse_referee_) return;
    if (!conditions.referee) throw UsageError("--referee-ms and --reuse-referee go with 'referee=COMMAND'");
    if (referee_ms_) conditions.referee->time_limit = std::chrono::milliseconds(*referee_ms_);
    if (reuse_referee_) conditions.referee->program.reuse = true;
}

Adjustments MatchOptions::adjustments() const {
    Adjustments changes = limits_.given();
    changes.seats = seats_;
    for (const std::string_view setting : settings_) {
        const auto equals = setting.find('=');
        if (equals == std::string_view::npos) throw UsageError("--set takes OPTION=VALUE, not '{}'", setting);
        changes.options.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
    }
    if (map_) changes.maps = read_maps(*map_);
    return changes;
}

Seed MatchOptions::seed() const {
    if (!seed_) return unguessable_seed();
    if (const auto seed = parse_number<Seed>(*seed_)) return *seed;
    throw UsageError("--seed takes a whole number from 0 to {}, not '{}'", std::numeric_limits<Seed>::max(), *seed_);
}

std::vector<PlannedBot> named_bots(const std::vector<std::string>& arguments, const GameType& game,
                                   const std::filesystem::path& data_folder, bool reuse_typed) {
    Builder builder(data_folder);
    std::vector<PlannedBot> bots;
    for (const auto& argument : arguments) {
        if (const auto held = parse_arena_argument(argument)) {
            db::Database database(data_folder);
            require_settled(database, held->arena);
            restore_sources(database, builder);
            std::ranges::move(arena_bots(database, game, held->arena, held->bot), std::back_inserter(bots));
        } else {
            auto [name, origin] = parse_bot_argument(argument, game, builder, reuse_typed);
            bots.push_back({std::move(name), std::move(origin)});
        }
    }
    make_names_distinct(bots);
    return bots;
}

void build_bots(std::span<const PlannedBot> bots, const std::filesystem::path& data_folder) {
    Builder builder(data_folder);
    for (const auto& bot : bots) {
        const auto* source = std::get_if<SourceBot>(&bot.origin);
        if (source == nullptr) continue;
        try {
            builder.build(*source,
                          [&](auto language) { fmt::print(stderr, "Building {} ({})\n", bot.name, language); });
        } catch (const BuildError& error) {
            throw Error("{} does not build: {}", bot.name, error.what());
        }
    }
}

}  // namespace formic
