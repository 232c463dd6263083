#include "common/error.hpp"
#include "server/cluster/nats.hpp"
#include "server/doctor/checks.hpp"

namespace formic::doctor {

Findings check_queue(const Setting& setting) {
    const NatsSettings& settings = setting.config.cluster.nats;
    if (settings.url.empty()) return {};
    try {
        NatsLink link(settings);
        link.require_jetstream();
        return {{"NATS", Status::ok, link.address() + " answers, with JetStream"}};
    } catch (const Error& error) {
        return {{"NATS", Status::failed, error.what(), "Start nats-server, or mend its address and credentials."}};
    }
}

}  // namespace formic::doctor
