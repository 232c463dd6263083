#include "server/http/feed.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace formic {

void Feed::publish(std::string_view event, std::string_view data) {
    auto encoded = std::make_shared<const std::string>(fmt::format("event: {}\ndata: {}\n\n", event, data));
    const std::lock_guard lock(mutex_);
    bytes_ += encoded->size();
    events_.push_back(std::move(encoded));
    for (; bytes_ > history_bytes_ && events_.size() > 1; ++first_) {
        bytes_ -= events_.front()->size();
        events_.pop_front();
    }
    wake_all();
}

void Feed::end() {
    const std::lock_guard lock(mutex_);
    ended_ = true;
    wake_all();
}

Feed::Batch Feed::read(Place& place) const {
    // A stalled subscriber keeps its batch alive, so a batch is small.
    constexpr std::size_t batch_bytes = 64 * 1024;
    const std::lock_guard lock(mutex_);
    const Place last = first_ + events_.size();
    Batch batch;
    std::size_t bytes = 0;
    for (place = std::max(place, first_); place < last && bytes < batch_bytes; ++place) {
        bytes += batch.events.emplace_back(events_[place - first_])->size();
    }
    batch.ended = ended_ && place == last;
    return batch;
}

void Feed::subscribe(const void* subscriber, std::function<void()> wake) {
    const std::lock_guard lock(mutex_);
    subscribers_[subscriber] = std::move(wake);
}

void Feed::unsubscribe(const void* subscriber) {
    const std::lock_guard lock(mutex_);
    subscribers_.erase(subscriber);
}

void Feed::wake_all() const {
    for (const auto& [subscriber, wake] : subscribers_) wake();
}

}  // namespace formic
