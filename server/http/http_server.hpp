#pragma once

#include <cstdint>
#include <memory>

#include "server/http/http_settings.hpp"
#include "server/http/router.hpp"

namespace formic {

// Serves a router over HTTP/1.1: sockets on one thread, and handlers, which may block, on a few others.
class HttpServer {
public:
    // Throws Error if it cannot listen.
    HttpServer(HttpSettings settings, Router router);

    // Drops every connection, and returns once no handler is running.
    ~HttpServer();

    std::uint16_t port() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace formic
