#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace formic {

// Server-sent events, encoded once and shared by every subscriber, each of which holds only its place. Thread-safe.
class Feed {
public:
    using Place = std::uint64_t;

    struct Batch {
        std::vector<std::shared_ptr<const std::string>> events;
        bool ended = false;  // None will follow these.
    };

    // Keeps the latest event, and up to `history_bytes` in all. A subscriber that is further behind skips ahead.
    explicit Feed(std::size_t history_bytes) : history_bytes_(history_bytes) {}

    // `data` is one line.
    void publish(std::string_view event, std::string_view data);
    void end();

    // The next few events from `place`, which starts at 0 and is moved past them.
    Batch read(Place& place) const;

    // `wake` is called after each change, from the publisher's thread, and must not use the feed.
    void subscribe(const void* subscriber, std::function<void()> wake);
    void unsubscribe(const void* subscriber);

private:
    void wake_all() const;

    mutable std::mutex mutex_;
    std::size_t history_bytes_;
    std::deque<std::shared_ptr<const std::string>> events_;
    Place first_ = 0;
    std::size_t bytes_ = 0;
    bool ended_ = false;
    std::map<const void*, std::function<void()>> subscribers_;
};

}  // namespace formic
