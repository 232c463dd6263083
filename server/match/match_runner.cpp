#include "server/match/match_runner.hpp"

namespace formic {

void MatchRunner::add(std::shared_ptr<MatchSource> source) {
    {
        const std::scoped_lock lock(mutex_);
        sources_.push_back(std::move(source));
    }
    wake();
}

void MatchRunner::remove(const MatchSource& source) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(sources_, [&](const auto& candidate) { return candidate.get() == &source; });
}

void MatchRunner::wind_down() {
    const std::scoped_lock lock(mutex_);
    is_winding_down_ = true;
}

std::optional<MatchRunner::Assignment> MatchRunner::next_assignment() {
    std::unique_lock lock(mutex_);
    if (is_winding_down_) return std::nullopt;
    const auto candidates = sources_;
    const std::size_t first = next_source_;
    lock.unlock();
    for (std::size_t n = first; n < first + candidates.size(); ++n) {
        const auto& source = candidates[n % candidates.size()];
        if (auto spec = source->next()) {
            lock.lock();
            next_source_ = n + 1;
            return Assignment{std::move(*spec), source};
        }
    }
    return std::nullopt;
}

}  // namespace formic
