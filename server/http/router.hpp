#pragma once

#include <functional>

#include "server/http/message.hpp"

namespace formic {

struct Route {
    std::string_view method;
    std::string pattern;  // Like "/matches/{id}/log".
    std::function<Response(const Request&)> handle;

    // For a route that takes large bodies: throws if the request, whose body is not read yet, would be refused anyway.
    std::function<void(const Request&)> vet_upload;
};

class Router {
public:
    // The first route that fits a request wins.
    void add(Route route) { routes_.push_back(std::move(route)); }

    // Adds the route's placeholders to the request's parameters. Throws Refusal if there is no such route.
    const Route& find(Request& request) const;

    const std::vector<Route>& routes() const { return routes_; }

private:
    std::vector<Route> routes_;
};

// The answer for the exception that is being handled.
Response response_for_exception();

}  // namespace formic
