#pragma once

#include <algorithm>

#include <nlohmann/json.hpp>

#include "tests/referee/local_match.hpp"

namespace formic {

// A narrated match on a map, which a test plays answer by answer.
class ScriptedGame {
public:
    ScriptedGame(std::string_view game, std::string_view map, std::size_t seats, const Options& changes = {}) {
        Setup setup = setup_for(game, seats, 1, changes);
        setup.map = map;
        game_ = create_game(setup, Narration::on);
        step_ = &game_->start();
    }

    // One answer for each seat that is asked.
    void answer(const std::vector<std::string>& answers) {
        std::vector<Reply> replies;
        replies.reserve(answers.size());
        for (const Ask& ask : step_->asks) {
            replies.push_back(judged(*game_, {ask.seat, Status::ok, answers.at(replies.size())}));
        }
        step_ = &game_->advance(replies);
    }

    const Step& step() const { return *step_; }
    nlohmann::json frame() const { return game_->frame(); }
    std::string drawing() const { return game_->draw(false); }

    bool has_logged(std::string_view text) const {
        return std::ranges::any_of(step_->events, [&](const Event& event) { return event.text.starts_with(text); });
    }

    std::vector<int> ranks() const {
        std::vector<int> ranks(step_->outcome.size());
        std::ranges::transform(step_->outcome, ranks.begin(), &Placing::rank);
        return ranks;
    }

private:
    std::unique_ptr<Game> game_;
    const Step* step_;
};

}  // namespace formic
