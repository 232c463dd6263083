#include "server/http/rate_limiter.hpp"

#include <algorithm>

namespace formic {

RateLimiter::RateLimiter(double per_second, std::int64_t burst)
    : cost_(std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / per_second))),
      credit_(cost_ * burst) {}

bool RateLimiter::allows(const std::string& client, Clock::time_point now) {
    const std::lock_guard lock(mutex_);
    if (rested_at_.size() >= sweep_at_) forget_rested_clients(now);
    auto& rested_at = rested_at_.try_emplace(client, now).first->second;
    const auto later = std::max(rested_at, now) + cost_;
    if (later > now + credit_) return false;
    rested_at = later;
    return true;
}

void RateLimiter::forget_rested_clients(Clock::time_point now) {
    std::erase_if(rested_at_, [now](const auto& client) { return client.second <= now; });
    sweep_at_ = std::max<std::size_t>(1024, 2 * rested_at_.size());
}

}  // namespace formic
