#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "common/error.hpp"
#include "server/http/message.hpp"

namespace formic {

// Where to send a request: the segments of a path below /api/v1/, and a query. Both are encoded by the client.
struct ApiTarget {
    std::vector<std::string> path;
    Fields query;
};

// An address as people give it, without what a browser adds or leaves out.
std::string base_url(std::string_view given);

// Neither the server nor a proxy can get an answer just now.
class ServerAway : public Error {
public:
    using Error::Error;
};

// Whether the exception that is being handled is one that trying again later may mend.
bool failure_may_pass();

// Talks to a formic server. Throws ServerAway, or Refusal, in the server's words, if it says no.
class ApiClient {
public:
    using OnEvent = std::function<void(std::string_view event, std::string_view data)>;

    // `token` may be empty.
    ApiClient(std::string_view server_url, std::string token);
    ~ApiClient();

    const std::string& server_url() const { return server_url_; }

    // From now on a request fails once this holds. It is asked about once a second.
    void give_up_when(std::function<bool()> condition);

    nlohmann::json get(const ApiTarget& target);
    nlohmann::json post(const ApiTarget& target, const nlohmann::json& body);
    nlohmann::json upload(const ApiTarget& target, std::string_view bytes);
    std::string download(const ApiTarget& target);

    // Returns when the server ends the stream.
    void listen(const ApiTarget& target, const OnEvent& on_event);

private:
    struct Exchange;

    std::string perform(const ApiTarget& target, Exchange exchange);
    nlohmann::json parse(const std::string& body) const;

    std::string server_url_;
    std::string token_;
    void* curl_;
    std::function<bool()> gives_up_;
};

}  // namespace formic
