#include "server/net/relay.hpp"

#include <thread>

#include <boost/asio/io_context.hpp>

#include "common/error.hpp"
#include "common/text.hpp"
#include "server/io/wire.hpp"
#include "server/match/core.hpp"
#include "server/net/sockets.hpp"
#include "server/process/process.hpp"

namespace formic {
namespace {

using namespace std::chrono_literals;

struct LocalBot {
    LocalBot(EventLoop& loop, const Program& program)
        : process(loop, census, program, {}, 0), wire(loop, process.take_output(), process.take_input()) {
        process.pass_on_errors();
    }

    Census census;
    Process process;
    Wire wire;
    bool has_played = false;
};

class Relay {
public:
    explicit Relay(const RelayPlan& plan) : plan_(plan) {}

    ~Relay() {
        bot_.reset();
        loop_.restart();
        loop_.run();  // Until the bot is reaped.
    }

    void run() {
        for (std::int64_t played = 0; played != plan_.matches;) {
            if (!bot_) bot_.emplace(loop_, plan_.program);
            Wire server(loop_, reach_server());
            if (!shake_hands(server) || !wait_for_match(server)) {
                std::this_thread::sleep_for(100ms);
                continue;
            }
            plan_.on_match(play(server));
            ++played;
            if (!plan_.program.reuse || played == plan_.matches || !stays_quiet()) dismiss_bot();
        }
    }

private:
    template <typename Condition>
    bool wait_until(Condition holds, Clock::time_point deadline = Clock::time_point::max()) {
        loop_.restart();
        while (!holds() && Clock::now() < deadline) loop_.run_one_until(deadline);
        return holds();
    }

    // A server that was never there is most likely a typing mistake; one that was is waited for.
    Descriptor reach_server() {
        const auto first_try = Clock::now();
        for (auto pause = 100ms;; pause = std::min(2 * pause, 2000ms)) {
            try {
                return connect_to(plan_.host, plan_.port);
            } catch (const Error& error) {
                if (!has_met_server_ && Clock::now() - first_try > 3s) throw;
                if (has_met_server_ && pause == 100ms) plan_.on_trouble(fmt::format("{}; trying again", error.what()));
            }
            std::this_thread::sleep_for(pause);
        }
    }

    bool shake_hands(Wire& server) {
        std::optional<std::string_view> line;
        wait_until([&] { return line || (line = server.inbox().take_line()) || server.has_ended(); },
                   Clock::now() + 5s);
        if (!line && has_met_server_) return false;
        if (!line || !is_hello(*line))
            throw Error("{}:{} is not an arena's port: no HELO came", plan_.host, plan_.port);
        has_met_server_ = true;
        server.queue(auth_line(plan_.credentials));
        server.flush();
        return true;
    }

    bool wait_for_match(Wire& server) {
        const auto has_line = [&] { return server.inbox().unread().find('\n') != std::string_view::npos; };
        wait_until([&] { return has_line() || server.has_ended() || bot_->process.ending(); });
        if (const auto reason = parse_deny(server.inbox().unread())) throw Error("the server refused: {}", *reason);
        if (const auto& ending = bot_->process.ending(); ending && !has_line()) {
            bot_->process.take_error_output();
            if (!bot_->has_played) throw Error("the bot {} before its match began", ending->describe());
            bot_.reset();
        }
        return has_line();
    }

    // Returns the server's last line.
    std::string play(Wire& server) {
        bot_->has_played = true;
        std::string latest;
        wait_until([&] {
            if (const std::string_view lines = pass(server, bot_->wire); !lines.empty()) {
                latest.erase(0, latest.rfind('\n') + 1);
                latest += lines;
            }
            pass(bot_->wire, server);
            if (bot_->wire.has_ended() && server.is_flushed()) server.close_output();
            return server.has_ended();
        });
        return std::string(split_lines(latest).back());
    }

    static std::string_view pass(Wire& from, Wire& to) {
        const std::string_view bytes = from.inbox().take_all();
        to.queue(bytes);
        to.flush();
        return bytes;
    }

    bool stays_quiet() {
        bot_->wire.receive();
        return !bot_->wire.has_ended() && bot_->wire.inbox().unread().empty();
    }

    void dismiss_bot() {
        const auto deadline = Clock::now() + 1s;
        wait_until([&] { return bot_->wire.is_flushed(); }, deadline);
        bot_->wire.close_output();
        wait_until([&] { return bot_->process.ending().has_value(); }, deadline);
        bot_->process.take_error_output();
        if (const auto& ending = bot_->process.ending(); ending && !ending->is_success()) {
            plan_.on_trouble("the bot " + ending->describe());
            std::this_thread::sleep_until(deadline);  // So that a broken bot does not forfeit hundreds a second.
        }
        bot_.reset();
    }

    const RelayPlan& plan_;
    EventLoop loop_;
    std::optional<LocalBot> bot_;
    bool has_met_server_ = false;
};

}  // namespace

void relay_matches(const RelayPlan& plan) {
    prepare_for_bots();
    require_startable(plan.program);
    Relay(plan).run();
}

}  // namespace formic
