// The input is a map file. Every game that has maps must refuse it cleanly, or play on it.

#include "common/error.hpp"
#include "common/text.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/referee/probes/probe.hpp"

namespace formic {
namespace {

bool is_accepted(const Setup& setup) {
    try {
        return create_game(setup, Narration::off) != nullptr;
    } catch (const Error& error) {
        expect(printable(error.what()) == error.what());
        return false;
    }
}

void try_map(const GameType& type, std::size_t seats, std::string_view map) {
    Setup setup = setup_for(type.name, seats, 1, probe_for(type.name).short_match);
    setup.map = map;
    if (!is_accepted(setup)) return;
    type.seats_differ(setup);
    const auto observe = [&](const Game& game, const Step& step) {
        if (step.turn <= 1) expect(respects_fog(type.name, game, step));
        if (step.is_last()) expect(!game.draw(false).empty());
    };
    play_locally(setup, random_player(type.name, 1), observe, Narration::on);
}

}  // namespace

void fuzz(std::string_view input) {
    for (const GameType& game : all_games()) {
        if (!game.uses_maps) continue;
        for (const std::size_t seats : game.seat_counts) try_map(game, seats, input);
    }
}

}  // namespace formic
