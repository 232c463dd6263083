// The input is what an organiser's referee and its bots say in turn, with a tilde between one speaker and the next.

#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/external/external.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/referee/local_match.hpp"

namespace formic {

void fuzz(std::string_view input) {
    const Setup setup = setup_for(external::game_name, 1 + input.size() % 3, 1);
    bool referee_spoke_last = false;
    const auto next_speaker = [&](const Ask& ask, std::string_view) {
        referee_spoke_last = ask.seat == setup.names.size();
        if (input.empty()) return Reply{ask.seat, Status::crash, "exited"};
        const std::string_view text = input.substr(0, input.find('~'));
        input.remove_prefix(std::min(text.size() + 1, input.size()));
        return Reply{ask.seat, Status::ok, std::string(text)};
    };
    const auto expect_harmless = [](const Game& game, const Step& step) {
        for (const Event& event : step.events) expect(printable(event.text) == event.text);
        expect(printable(game.draw(false)) == game.draw(false) && !game.frame().dump().empty());
    };
    try {
        expect(play_locally(setup, next_speaker, expect_harmless, Narration::on).outcome.size() == setup.names.size());
    } catch (const Error&) {
        expect(referee_spoke_last);
    }
}

}  // namespace formic
