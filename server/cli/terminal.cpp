#include "server/cli/terminal.hpp"

#include <cstdlib>
#include <string_view>

#include <sys/ioctl.h>

namespace formic {

std::optional<Terminal> terminal_at(int descriptor) {
    winsize size{};
    const char* kind = std::getenv("TERM");
    if (::ioctl(descriptor, TIOCGWINSZ, &size) != 0 || (kind != nullptr && std::string_view(kind) == "dumb")) {
        return std::nullopt;
    }
    const char* no_colour = std::getenv("NO_COLOR");
    Terminal terminal{.colour = no_colour == nullptr || *no_colour == '\0'};
    if (size.ws_row > 0) terminal.rows = size.ws_row;
    if (size.ws_col > 0) terminal.columns = size.ws_col;
    return terminal;
}

}  // namespace formic
