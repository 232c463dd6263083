#include "tests/referee/probes/probe.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "common/error.hpp"

namespace formic {

const Probe& probe_for(std::string_view game) {
    static const std::vector<Probe> probes{
        ants_probe(), colony_probe(), dice_probe(), flag_probe(), loop_probe(),
    };
    const auto probe = std::ranges::find(probes, game, &Probe::game);
    if (probe == probes.end()) throw Error("{} needs a probe in tests/referee/probes", game);
    return *probe;
}

LocalPlayer random_player(std::string_view game, Seed seed) {
    return [&probe = probe_for(game), random = Random(seed, "player")](const Ask& ask, std::string_view input) mutable {
        return Reply{ask.seat, Status::ok, probe.random_answer(input, random)};
    };
}

bool respects_fog(std::string_view name, const Game& game, const Step& step) {
    const nlohmann::json frame = game.frame();
    for (Seat seat = 0; seat < step.input.size(); ++seat) {
        if (!step.input[seat].empty() && !probe_for(name).respects_fog(frame, seat, step.input[seat])) return false;
    }
    return true;
}

}  // namespace formic
