#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace formic {

// Turns bytes, in whatever pieces they arrive, into lines.
class LineBuffer {
public:
    void append(std::string_view bytes);

    // The next complete line that is not blank, without its end or outer blanks. Valid until the next append.
    std::optional<std::string_view> take_line();

    // The same, but blank or not, and with all but its line feed.
    std::optional<std::string_view> take_raw_line();

    // Everything, as it came. Valid until the next append.
    std::string_view take_all();

    // What has arrived and is not taken yet.
    std::string_view unread() const { return std::string_view(bytes_).substr(taken_); }

private:
    std::string bytes_;
    std::size_t taken_ = 0;
    std::size_t searched_ = 0;  // So that a line arriving byte by byte is scanned only once.
};

}  // namespace formic
