#pragma once

#include <chrono>

#include "server/cluster/nats_settings.hpp"

namespace formic {

struct ClusterSettings {
    NatsSettings nats;         // With no URL, the server plays its matches itself.
    std::string worker_token;  // Empty for the one in the data folder.

    // A match goes to another worker once its own has been silent this long.
    std::chrono::milliseconds worker_timeout = std::chrono::seconds(30);
};

}  // namespace formic
