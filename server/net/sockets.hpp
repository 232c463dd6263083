#pragma once

#include <cstdint>
#include <string>

#include "common/descriptor.hpp"

namespace formic {

struct Listener {
    Descriptor socket;
    std::uint16_t port = 0;
};

// Port 0 picks a free one. Throws Error.
Listener listen_on(const std::string& address, std::uint16_t port);

// Blocks. Throws Error.
Descriptor connect_to(const std::string& host, std::uint16_t port);

}  // namespace formic
