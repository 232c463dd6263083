#pragma once

#include <string>
#include <string_view>

namespace formic {

// Keeps the start and the end of a text of any length.
class Excerpt {
public:
    static constexpr std::size_t bytes_at_each_end = 16 * 1024;

    void append(std::string_view text);

    std::string_view start() const { return start_; }

    // What was kept, with a line saying how much was not. The excerpt starts afresh.
    std::string take();

private:
    std::string start_;
    std::string end_;
    std::size_t dropped_ = 0;
};

}  // namespace formic
