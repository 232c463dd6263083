#pragma once

#include <cstdint>
#include <filesystem>

namespace formic::bench {

// Microseconds for one request and reply, with both ends on one core.
double pipe_round_trip();
double tcp_round_trip();

// Keeps this many dice bots connected to a port on loopback until `seats` have been played. Returns their decisions.
std::int64_t visit(std::uint16_t port, int connections, std::int64_t seats);

// Stores made-up results as the tournament "big", since playing a million matches would take minutes.
void fill(const std::filesystem::path& data_folder, int bots, std::int64_t matches);

}  // namespace formic::bench
