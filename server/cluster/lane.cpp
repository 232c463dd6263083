#include "server/cluster/lane.hpp"

#include <utility>

#include "referee/games.hpp"
#include "referee/random.hpp"
#include "server/cluster/persistence.hpp"
#include "server/contest/refusal.hpp"
#include "server/log.hpp"

namespace formic {
namespace {

// After this many, a match that workers fail at, or die of, is void.
constexpr std::uint64_t most_deliveries = 8;

// So that a worker that fails at once does not use up every match's deliveries.
constexpr std::chrono::seconds rest_after_failure{1};

// Anybody may read why a match is void, and what follows the first line is a build's output.
std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

}  // namespace

Lane::Lane(Outpost& outpost, Engine::Share share)
    : outpost_(outpost), engine_(*this, 1, std::move(share)), thread_([this] {
          NatsTaker jobs(outpost_.link, outpost_.channel.jobs());
          persist(outpost_.closing.get_token(), "cannot take matches", [&] {
              if (const auto message = jobs.take(heartbeat_interval)) take(*message);
              return false;
          });
      }) {}

bool Lane::is_busy() const {
    const std::scoped_lock lock(mutex_);
    return in_hand_.has_value();
}

void Lane::beat() {
    std::unique_lock lock(mutex_);
    if (!in_hand_) return;
    const NatsMessage message = in_hand_->message;
    const ReplayPiece piece = in_hand_->unsent;
    in_hand_->unsent.offset += std::exchange(in_hand_->unsent.bytes, {}).size();
    lock.unlock();
    message.renew();
    if (piece.bytes.empty()) return;
    outpost_.link.broadcast(outpost_.channel.news_subject(), outpost_.channel.seal(encode_news(piece)));
}

void Lane::take(const NatsMessage& message) {
    if (outpost_.closing.stop_requested()) return message.hand_back();
    std::string job;
    try {
        job = outpost_.channel.open(message.bytes());
    } catch (const Error& error) {
        log_warning("a job is dropped", {{"cause", error.what()}});
        return message.acknowledge();
    }
    see_through(message, job);
}

void Lane::see_through(const NatsMessage& message, const std::string& job) {
    const std::uint64_t deliveries = message.deliveries();
    JobResult result{.job = key_of_job(job)};
    std::unique_lock lock(mutex_);
    in_hand_ = {message, {.job = result.job}};
    lock.unlock();

    if (deliveries <= most_deliveries) {
        result.record = play_or_explain(job);
    } else {
        result.record.void_reason = fmt::format("workers took it {} times, and none finished it", most_deliveries);
    }
    lock.lock();
    result.attempt = in_hand_->unsent.attempt;
    lock.unlock();
    const bool is_final = !result.record.is_void() || deliveries >= most_deliveries;
    const bool is_delivered = is_final && deliver(result);

    lock.lock();
    in_hand_.reset();
    lock.unlock();
    is_delivered ? message.acknowledge() : message.hand_back();
    if (result.record.is_void()) pause_for(rest_after_failure, outpost_.closing.get_token());
}

MatchRecord Lane::play(const std::string& job) {
    const std::stop_token stop = outpost_.quitting.get_token();
    MatchSpec spec = decode_job(job);
    for (Seat seat = 0; seat < spec.seats.size(); ++seat) {
        try {
            spec.seats[seat].program =
                outpost_.server.program(*spec.seats[seat].origin, find_game(spec.setup.game), stop);
        } catch (const Error& error) {
            throw Error("{} cannot start: {}", spec.setup.names[seat], error.what());
        }
    }
    engine_.play(std::move(spec), {}, {});
    std::unique_lock lock(mutex_);
    if (!played_.wait(lock, stop, [this] { return in_hand_->record.has_value(); })) throw Error("it is stopping");
    if (in_hand_->record->is_void()) throw Error("{}", in_hand_->record->void_reason);
    return std::move(*in_hand_->record);
}

MatchRecord Lane::play_or_explain(const std::string& job) {
    try {
        return play(job);
    } catch (const std::exception& error) {
        if (!outpost_.quitting.stop_requested()) log_warning("a match is not played", {{"cause", error.what()}});
        return {.void_reason = fmt::format("on a worker, {}", first_line(error.what()))};
    }
}

bool Lane::deliver(const JobResult& result) {
    const std::stop_token stop = outpost_.quitting.get_token();
    std::string sealed = outpost_.channel.seal(encode_result(result));
    return persist(stop, "cannot return a result", [&] {
        if (outpost_.link.can_carry(sealed)) return outpost_.link.enqueue(outpost_.channel.results(), sealed), true;
        try {
            return outpost_.server.send_result(sealed, stop), true;
        } catch (const Refusal& refusal) {
            if (refusal.cause() != Cause::too_large) throw;
            const auto why =
                fmt::format("its record of {} KB is too large for the server or its proxy", sealed.size() >> 10);
            sealed = outpost_.channel.seal(encode_result({.job = result.job, .record = {.void_reason = why}}));
            return false;
        }
    });
}

// The engine starts again with a new ticket if the host fails.
MatchSink::Ticket Lane::new_ticket() {
    const Attempt attempt = unguessable_seed();
    const std::scoped_lock lock(mutex_);
    if (in_hand_) in_hand_->unsent = {.job = in_hand_->unsent.job, .attempt = attempt};
    return attempt;
}

void Lane::publish(Ticket /*ticket*/, const MatchHeader& /*header*/, std::string replay_bytes) {
    const std::scoped_lock lock(mutex_);
    if (in_hand_) in_hand_->unsent.bytes += replay_bytes;
}

void Lane::store(Ticket /*ticket*/, MatchRecord record, Stored /*stored*/) {
    const std::scoped_lock lock(mutex_);
    if (in_hand_) in_hand_->record = std::move(record);
    played_.notify_one();
}

}  // namespace formic
