#include "server/tournament/docket.hpp"

#include "common/error.hpp"

namespace formic {

void Docket::recall(std::int64_t number, std::span<const Finish> finishes) {
    auto pairing = draw_.next();
    for (; pairing && pairing->number < number; pairing = draw_.next()) due_.push_back(std::move(*pairing));
    if (!pairing || pairing->number != number || pairing->bots.size() != finishes.size()) {
        throw Error("stored match number {} does not fit the tournament's plan", number);
    }
    draw_.report(*pairing, finishes);
    ++played_;
}

std::optional<Pairing> Docket::take() {
    if (!has_next()) return std::nullopt;
    Pairing pairing = std::move(due_.front());
    due_.pop_front();
    playing_.emplace(pairing.number, pairing);
    return pairing;
}

void Docket::report(std::int64_t number, std::span<const Finish> finishes) {
    draw_.report(playing_.at(number), finishes);
    playing_.erase(number);
    ++played_;
}

void Docket::abandon(std::int64_t number) {
    playing_.erase(number);
    ++abandoned_;
}

bool Docket::has_next() {
    const bool may_draw = draw_.owes_twin() || (!winding_down_ && !is_decided());
    if (due_.empty() && may_draw) {
        if (auto pairing = draw_.next()) due_.push_back(std::move(*pairing));
    }
    return !due_.empty();
}

bool Docket::is_complete() {
    return played_ == draw_.size() || (is_decided() && abandoned_ == 0 && !is_playing() && !has_next());
}

bool Docket::is_decided() const { return draw_.test() && draw_.test()->verdict() != Verdict::undecided; }

}  // namespace formic
