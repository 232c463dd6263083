#include <array>
#include <chrono>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "common/error.hpp"
#include "server/match/cpus.hpp"
#include "server/net/sockets.hpp"
#include "tests/bench/tool/tools.hpp"

namespace formic::bench {
namespace {

constexpr int round_trips = 100'000;

struct Ends {
    int in;
    int out;
};

double time_round_trips(Ends asker, Ends answerer) {
    pin_this_thread(usable_cpus().front());
    std::array<char, 64> bytes{};
    if (::fork() == 0) {
        for (int n = 0; n < round_trips; ++n) {
            if (::read(answerer.in, bytes.data(), bytes.size()) <= 0 || ::write(answerer.out, "ROLL\n", 5) < 0) break;
        }
        ::_exit(0);
    }
    const auto start = std::chrono::steady_clock::now();
    for (int n = 0; n < round_trips; ++n) {
        if (::write(asker.out, "TURN 0 0\n", 9) < 0 || ::read(asker.in, bytes.data(), bytes.size()) <= 0) {
            throw Error("the other end is gone");
        }
    }
    const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
    ::wait(nullptr);
    return elapsed.count() / round_trips;
}

}  // namespace

double pipe_round_trip() {
    std::array<int, 2> there{};
    std::array<int, 2> back{};
    if (::pipe(there.data()) < 0 || ::pipe(back.data()) < 0) throw Error("cannot open a pipe");
    return time_round_trips({back[0], there[1]}, {there[0], back[1]});
}

double tcp_round_trip() {
    const Listener listener = listen_on("127.0.0.1", 0);
    const Descriptor client = connect_to("127.0.0.1", listener.port);
    const Descriptor server(::accept(listener.socket.get(), nullptr, nullptr));
    const int on = 1;
    for (const int socket : {client.get(), server.get()}) {
        ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    }
    return time_round_trips({server.get(), server.get()}, {client.get(), client.get()});
}

}  // namespace formic::bench
