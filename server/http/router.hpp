#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "server/http/message.hpp"

namespace formic {

struct Route {
    std::string_view method;
    std::string pattern;  // Like "/matches/{id}/log".
    std::function<Response(const Request&)> handle;

    // For a route that takes large bodies: throws if the request, whose body is not read yet, would be refused anyway.
    std::function<void(const Request&)> vet_upload;
    std::size_t max_upload_bytes = 0;  // Of such a route, if not the server's usual limit.
};

// How many answers have been sent, by the first digit of their status.
using AnswerCounts = std::array<std::atomic<std::int64_t>, 6>;

class Router {
public:
    // The first route that fits a request wins.
    void add(Route route) { routes_.push_back(std::move(route)); }

    // Adds the route's placeholders to the request's parameters. Throws Refusal if there is no such route.
    const Route& find(Request& request) const;

    const std::vector<Route>& routes() const { return routes_; }
    const std::shared_ptr<AnswerCounts>& answers() const { return answers_; }

private:
    std::vector<Route> routes_;
    std::shared_ptr<AnswerCounts> answers_ = std::make_shared<AnswerCounts>();
};

// The answer for the exception that is being handled.
Response response_for_exception();

}  // namespace formic
