#include "server/cli/session.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>

#include "common/error.hpp"

namespace formic {
namespace {

Descriptor opened_or_explained(int number) {
    if (number < 0) throw Error("cannot start playing: {}", std::strerror(errno));
    return Descriptor(number);
}

// Threads inherit the mask, so this must come before the first of them.
Descriptor divert_signals() {
    std::signal(SIGXFSZ, SIG_IGN);  // A file that may not grow is then an ordinary failed write.
    sigset_t signals;
    ::sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        ::sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) ::sigaddset(&signals, signal);  // As under nohup.
    }
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return opened_or_explained(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
}

}  // namespace

Session::Session(const std::filesystem::path& data_folder, std::size_t jobs)
    : signals_(divert_signals()),
      finished_(opened_or_explained(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))),
      recorder_(
          data_folder, [this](const std::string& why) { fail(why); }, [this](MatchId id) { published_ = id; }),
      engine_(recorder_, jobs) {}

void Session::finish() { ::eventfd_write(finished_.get(), 1); }

Session::Wake Session::wait(std::chrono::milliseconds timeout) {
    std::array<pollfd, 2> events{{{signals_.get(), POLLIN, 0}, {finished_.get(), POLLIN, 0}}};
    ::poll(events.data(), events.size(), static_cast<int>(timeout.count()));
    if (signalfd_siginfo signal{}; ::read(signals_.get(), &signal, sizeof signal) > 0) return Wake::interrupted;
    if (eventfd_t count = 0; ::eventfd_read(finished_.get(), &count) != 0) return Wake::timeout;
    const std::scoped_lock lock(mutex_);
    if (!failure_.empty()) throw Error("{}", failure_);
    return Wake::finished;
}

std::optional<MatchId> Session::published() const {
    const MatchId id = published_;
    return id == 0 ? std::nullopt : std::optional(id);
}

void Session::fail(const std::string& why) {
    const std::scoped_lock lock(mutex_);
    failure_ = why;
    finish();
}

}  // namespace formic
