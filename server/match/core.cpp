#include "server/match/core.hpp"

#include <csignal>

#include <sys/resource.h>

namespace formic {

void prepare_for_bots() {
    std::signal(SIGPIPE, SIG_IGN);
    rlimit descriptors{};
    ::getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace formic
