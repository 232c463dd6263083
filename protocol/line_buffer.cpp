#include "protocol/line_buffer.hpp"

#include "common/text.hpp"

namespace formic {

void LineBuffer::append(std::string_view bytes) {
    bytes_.erase(0, taken_);
    searched_ -= taken_;
    taken_ = 0;
    bytes_.append(bytes);
}

std::optional<std::string_view> LineBuffer::take_line() {
    while (const auto raw = take_raw_line()) {
        if (const std::string_view line = trim(*raw); !line.empty()) return line;
    }
    return std::nullopt;
}

std::optional<std::string_view> LineBuffer::take_raw_line() {
    const std::size_t end = bytes_.find('\n', searched_);
    if (end == std::string::npos) {
        searched_ = bytes_.size();
        return std::nullopt;
    }
    const std::string_view line = unread().substr(0, end - taken_);
    taken_ = searched_ = end + 1;
    return line;
}

std::string_view LineBuffer::take_all() {
    const std::string_view rest = unread();
    taken_ = searched_ = bytes_.size();
    return rest;
}

}  // namespace formic
