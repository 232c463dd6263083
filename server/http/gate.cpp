#include "server/http/gate.hpp"

#include <boost/url/parse.hpp>

#include "common/text.hpp"
#include "server/contest/refusal.hpp"

namespace formic {
namespace {

constexpr std::size_t max_uploads_at_once = 64;
constexpr std::size_t max_uploads_per_token = 4;

void read_target(Request& request, std::string_view target) {
    const auto url = boost::urls::parse_origin_form(target);
    if (!url) throw Refusal(Cause::malformed, "the address is not a valid URL: percent-encode its special characters");
    for (std::string segment : url->segments()) {
        if (!segment.empty()) request.path.push_back(std::move(segment));
    }
    for (const auto& parameter : url->params()) request.parameters[parameter.key] = parameter.value;
}

// A name that someone else's DNS cannot point at this machine.
bool is_address_or_localhost(std::string_view host_header) {
    const auto authority = boost::urls::parse_authority(host_header);
    if (!authority) return false;
    if (authority->host_type() != boost::urls::host_type::name) return true;
    const std::string host = authority->host();
    return host.empty() || host == "localhost" || host.ends_with(".localhost");
}

}  // namespace

Gate::Gate(const HttpSettings& settings, bool on_loopback)
    : settings_(settings),
      on_loopback_(on_loopback),
      requests_(static_cast<double>(settings.requests_per_second), 10 * settings.requests_per_second),
      connections_{"connections", settings.max_connections, settings.max_connections / (settings.behind_proxy ? 1 : 2)},
      uploads_{"uploads at once", max_uploads_at_once, max_uploads_per_token} {}

Gate::Pass Gate::Places::take(const std::string& client) {
    if (taken >= most) throw Refusal(Cause::busy, "the server has its limit of {} {}: try again shortly", most, what);
    if (held[client] >= share) throw Refusal(Cause::too_often, "one client may have {} {}", share, what);
    ++held[client];
    ++taken;
    return {this, [client](Places* places) {
                --places->taken;
                if (--places->held[client] == 0) places->held.erase(client);
            }};
}

void Gate::admit_request(Request& request, std::string_view target) {
    if (const auto chain = request.header("x-forwarded-for"); settings_.behind_proxy && !chain.empty()) {
        request.address = trim(chain.substr(chain.rfind(',') + 1));
    }
    if (!requests_.allows(request.address)) {
        throw Refusal(Cause::too_often, "one address may make {} requests a second", settings_.requests_per_second);
    }
    refuse_other_sites(request);
    read_target(request, target);
}

std::size_t Gate::body_limit(const Route& route) const {
    if (route.max_upload_bytes > 0) return route.max_upload_bytes;
    return route.vet_upload ? settings_.max_upload_bytes : small_body_bytes;
}

// A page from elsewhere, open in a browser on this machine, must not get to use a server that is meant to be private.
void Gate::refuse_other_sites(const Request& request) const {
    if (on_loopback_ && !settings_.behind_proxy && !is_address_or_localhost(request.header("host"))) {
        throw Refusal(Cause::forbidden, "this server answers only as localhost, unless behind_proxy = true is set");
    }
    if (request.method != "GET" && request.header("sec-fetch-site") == "cross-site") {
        throw Refusal(Cause::forbidden, "another site's page may not write here");
    }
}

}  // namespace formic
