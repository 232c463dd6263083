#pragma once

#include <filesystem>
#include <string>

namespace formic {

// How to reach a NATS server. The files are optional.
struct NatsSettings {
    std::string url;  // nats:// or tls://, perhaps with USER:PASSWORD@ or TOKEN@.
    std::filesystem::path credentials;
    std::filesystem::path ca;
    std::filesystem::path certificate;
    std::filesystem::path key;
};

}  // namespace formic
