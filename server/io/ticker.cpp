#include "server/io/ticker.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

namespace formic {

struct Ticker::Timer : boost::asio::steady_timer {
    using boost::asio::steady_timer::steady_timer;
};

Ticker::Subscription::Subscription(Ticker& ticker, Listener listener)
    : ticker_(ticker), entry_(ticker.listeners_.insert(ticker.listeners_.begin(), std::move(listener))) {
    ticker.schedule(Clock::now() + interval);
}

Ticker::Ticker(EventLoop& loop) : timer_(std::make_unique<Timer>(loop)) {}

Ticker::~Ticker() = default;

void Ticker::schedule(Clock::time_point when) {
    if (when >= due_) return;
    due_ = when;
    timer_->expires_at(when);
    timer_->async_wait([this](boost::system::error_code cancelled) {
        if (!cancelled) tick();
    });
}

void Ticker::tick() {
    const auto now = Clock::now();
    const Tick tick{.now = now,
                    .after_freeze = now - std::exchange(due_, Clock::time_point::max()) > std::chrono::seconds(1)};
    auto next = Clock::time_point::max();
    for (auto entry = listeners_.begin(); entry != listeners_.end();) {
        const Listener listener = *entry++;
        next = std::min(next, listener(tick));
    }
    schedule(next);
}

}  // namespace formic
