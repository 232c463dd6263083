#include "server/process/excerpt.hpp"

#include <utility>

#include <fmt/core.h>

namespace formic {

void Excerpt::append(std::string_view text) {
    const std::string_view first = text.substr(0, bytes_at_each_end - start_.size());
    start_.append(first);
    end_.append(text.substr(first.size()));
    const std::size_t excess = end_.size() - std::min(end_.size(), bytes_at_each_end);
    end_.erase(0, excess);
    dropped_ += excess;
}

std::string Excerpt::take() {
    Excerpt kept = std::exchange(*this, {});
    if (kept.dropped_ > 0) kept.start_ += fmt::format("\n[... {} bytes left out ...]\n", kept.dropped_);
    return kept.start_ + kept.end_;
}

}  // namespace formic
