#include "referee/ants/ants.hpp"

#include <nlohmann/json.hpp>

#include "referee/ants/ants_game.hpp"
#include "referee/ants/chronicle.hpp"

namespace formic::ants {
namespace {

// That of the community's ants-tcp servers, whose client lets go of a connection only after an end block.
constexpr Dialect community_dialect{
    .login = "USER",
    .secret = "<password>",
    .refusal = "INFO:",
    .opening = "INFO: game ",
    .parting = "end\ngo\n",
};

}  // namespace

GameType game_type() {
    return {
        .name = "ants",
        .summary = "The 2011 AI Challenge: gather food, fight, and raze the other colonies' hills",
        .port = 2081,
        .dialect = community_dialect,
        .seat_counts = {2, 3, 4, 5, 6, 7, 8, 9, 10},
        .turn_limit = std::chrono::milliseconds(500),
        .startup_allowance = std::chrono::milliseconds(2500),
        .uses_maps = true,
        .hides_information = true,
        .options = {option_specs().begin(), option_specs().end()},
        .house_bots = {"random", "raider"},
        .arena_bots = {"raider", "random"},
        .seats_differ = [](const Setup&) { return false; },  // A map that is not symmetric is refused.
        .create = [](const Setup& setup, Narration narration) -> std::unique_ptr<Game> {
            return AntsGame::seeded(setup, narration);
        },
        .export_replay =
            [](const Replay& replay, std::int64_t id) {
                return export_replay(*AntsGame::seeded(replay.setup, Narration::off), replay, id);
            },
    };
}

}  // namespace formic::ants
