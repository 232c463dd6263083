#pragma once

#include "server/cli/daemon_options.hpp"
#include "server/contest/config.hpp"

namespace formic {

// --config, and the options that override it for both `serve` and `doctor`.
class ConfigOption {
public:
    void add_to(Command command);

    // Empty if there is none to read.
    std::string file() const;

    // Throws Error.
    Config read() const;

    Config overriding(Config config) const;

private:
    std::string file_;
    std::optional<std::string> listen_;
    std::optional<std::int64_t> port_;
    std::optional<std::int64_t> jobs_;
    NatsOptions nats_;
    bool free_ports_ = false;
};

}  // namespace formic
