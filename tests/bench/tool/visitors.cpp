#include <array>

#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "common/descriptor.hpp"
#include "common/error.hpp"
#include "protocol/handshake.hpp"
#include "protocol/line_buffer.hpp"
#include "server/match/core.hpp"
#include "tests/bench/tool/tools.hpp"

namespace formic::bench {
namespace {

struct Client {
    Descriptor socket;
    LineBuffer lines;
    int decisions = 0;
};

// On bare epoll, so that the load costs as little as the baseline's other end does.
class Crowd {
public:
    Crowd(std::uint16_t port, int connections) : port_(port), clients_(connections) {
        for (std::size_t n = 0; n < clients_.size(); ++n) connect(n);
    }

    std::int64_t play(std::int64_t seats) {
        std::array<epoll_event, 256> events{};
        while (seats_played_ < seats) {
            const int count = ::epoll_wait(poller_.get(), events.data(), events.size(), 10'000);
            if (count <= 0) throw Error("the server has gone quiet");
            for (int n = 0; n < count; ++n) serve(events.at(n).data.u64);
        }
        return decisions_;
    }

private:
    void connect(std::size_t n) {
        clients_[n] = {Descriptor(::socket(AF_INET, SOCK_STREAM, 0))};
        const int socket = clients_[n].socket.get();
        const sockaddr_in address{
            .sin_family = AF_INET, .sin_port = htons(port_), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        if (::connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) < 0) {
            throw Error("no server");
        }
        epoll_event event{.events = EPOLLIN, .data = {.u64 = n}};
        ::epoll_ctl(poller_.get(), EPOLL_CTL_ADD, socket, &event);
    }

    void serve(std::size_t n) {
        Client& client = clients_[n];
        std::array<char, 4096> bytes;
        const ssize_t count = ::read(client.socket.get(), bytes.data(), bytes.size());
        if (count <= 0) {
            connect(n);
            return;
        }
        client.lines.append({bytes.data(), static_cast<std::size_t>(count)});
        while (const auto line = client.lines.take_line()) {
            const std::string answer = answer_to(*line, n);
            if (!answer.empty()) ::send(client.socket.get(), answer.data(), answer.size(), 0);
        }
    }

    std::string answer_to(std::string_view line, std::size_t n) {
        if (line.starts_with("TURN")) {
            ++decisions_;
            return ++clients_[n].decisions % 5 == 0 ? "SAVE\n" : "ROLL\n";
        }
        if (line.starts_with("WIN") || line.starts_with("DEF")) ++seats_played_;
        if (const auto reason = standard_dialect.parse_refusal(line)) throw Error("refused: {}", *reason);
        return standard_dialect.may_begin_with(line) ? standard_dialect.login_line({fmt::format("visitor-{}", n % 100)})
                                                     : "";
    }

    std::uint16_t port_;
    Descriptor poller_{::epoll_create1(0)};
    std::vector<Client> clients_;
    std::int64_t seats_played_ = 0;
    std::int64_t decisions_ = 0;
};

}  // namespace

std::int64_t visit(std::uint16_t port, int connections, std::int64_t seats) {
    prepare_for_bots();
    return Crowd(port, connections).play(seats);
}

}  // namespace formic::bench
