#pragma once

#include "server/contest/service.hpp"
#include "server/http/router.hpp"

namespace formic {

// /healthz and /metrics, which anybody may read.
void add_monitoring(Router& router, Service& service);

}  // namespace formic
