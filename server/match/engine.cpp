#include "server/match/engine.hpp"

#include <atomic>
#include <mutex>
#include <thread>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "server/match/cpus.hpp"
#include "server/match/match_loop.hpp"

namespace formic {
namespace {

namespace asio = boost::asio;

constexpr int attempts_per_match = 3;

// A thread, pinned to a CPU that its bots inherit: waking another core costs ten times a move.
struct CoreThread {
    CoreThread(int cpu, BotPool::Capacity capacity)
        : core(loop, capacity), thread([this, cpu] {
              pin_this_thread(cpu);
              loop.run();
          }) {}

    void start(asio::awaitable<void> work) {
        // Posted, since co_spawn would begin at once on this thread, under whatever lock the caller holds.
        asio::post(loop, [this, work = std::move(work)]() mutable {
            asio::co_spawn(loop, std::move(work), [this](const std::exception_ptr& bug) {
                if (bug) std::rethrow_exception(bug);
                if (is_stopping) core.pool.clear();
            });
        });
    }

    void stop() {
        asio::post(loop, [this] {
            is_stopping = true;
            core.keepers.close();
            core.pool.clear();
            keep_running.reset();
        });
    }

    asio::io_context loop{1};
    asio::executor_work_guard<asio::io_context::executor_type> keep_running{loop.get_executor()};
    Core core;
    bool is_stopping = false;
    std::jthread thread;
};

}  // namespace

struct Engine::State {
    // One of the `jobs`: plays the sources' matches one after another, and rests when there is none.
    asio::awaitable<void> run_lane(CoreThread& thread) {
        while (!thread.is_stopping) {
            const std::uint64_t wakes_before = wakes;
            const std::optional<Assignment> next = runner.next_assignment();
            if (!next) {
                if (rest(thread, wakes_before)) break;
                continue;
            }
            Stored stored = [this, source = next->source](MatchId id, const MatchRecord& record) {
                source->stored(id, record);
                wake();
            };
            std::vector<Connection> none;
            ++playing;
            const auto why_not = co_await play(thread, next->spec, std::move(none), std::move(stored));
            --playing;
            if (why_not) next->source->cannot_start(next->spec, *why_not);
        }
    }

    asio::awaitable<void> play_extra(CoreThread& thread, MatchSpec spec, std::vector<Connection> connections,
                                     Stored stored) {
        const auto why_not = co_await play(thread, spec, std::move(connections), stored);
        if (why_not) sink.store(sink.new_ticket(), void_record(spec, *why_not), std::move(stored));
        --playing;
    }

    // Plays and stores a match, again if the host fails. Returns why not, if a typed command cannot start.
    asio::awaitable<std::optional<std::string>> play(CoreThread& thread, const MatchSpec& spec,
                                                     std::vector<Connection> connections, Stored stored) {
        const int attempts = connections.empty() ? attempts_per_match : 1;  // A remote bot has seen the start.
        for (int attempt = 1; !thread.is_stopping; ++attempt) {
            const MatchSink::Ticket ticket = sink.new_ticket();
            std::optional<MatchRecord> record;
            Breakdown breakdown;
            try {
                Match match(thread.core, spec, std::exchange(connections, {}), sink, ticket, thread.is_stopping);
                record = co_await match.play();
                if (!record) breakdown = match.breakdown();
            } catch (const std::exception& error) {
                breakdown.why = error.what();
            }
            const bool is_final =
                (attempt == attempts || breakdown.would_recur) && !breakdown.is_bad_command && !thread.is_stopping;
            if (!record && is_final) record = void_record(spec, breakdown.why);
            if (record) {
                sink.store(ticket, std::move(*record), std::move(stored));
                break;
            }
            sink.withdraw(ticket);
            if (breakdown.is_bad_command) co_return breakdown.why;
            if (!thread.is_stopping) co_await make_room(thread, attempt);
        }
        co_return std::nullopt;
    }

    static MatchRecord void_record(const MatchSpec& spec, const std::string& why) {
        return {.header = header_for(spec), .void_reason = why};
    }

    // The host may be short of descriptors or memory, which idle bots hold.
    static asio::awaitable<void> make_room(CoreThread& thread, int attempt) {
        thread.core.keepers.clear();
        thread.core.pool.clear();
        asio::steady_timer pause(thread.loop, attempt * std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
    }

    // Refuses if there was a wake since the lane last found nothing to play.
    bool rest(CoreThread& thread, std::uint64_t wakes_before) {
        const std::scoped_lock lock(mutex);
        if (wakes != wakes_before) return false;
        resting_lanes.push_back(&thread);
        return true;
    }

    void wake() {
        const std::scoped_lock lock(mutex);
        ++wakes;
        if (is_stopping) return;
        for (CoreThread* thread : resting_lanes) thread->start(run_lane(*thread));
        resting_lanes.clear();
    }

    MatchRunner& runner;
    MatchSink& sink;
    const std::size_t jobs;
    std::deque<CoreThread> threads;
    std::atomic<std::size_t> next_thread = 0;
    std::atomic<std::size_t> playing = 0;
    std::atomic<std::uint64_t> wakes = 0;

    std::mutex mutex;
    std::vector<CoreThread*> resting_lanes;
    bool is_stopping = false;
};

Engine::Engine(MatchSink& sink, std::size_t jobs) : Engine(sink, jobs, {usable_cpus()}) {}

Engine::Engine(MatchSink& sink, std::size_t jobs, Share share) : state_(new State{*this, sink, jobs}) {
    prepare_for_bots();
    std::vector<int>& cpus = share.cpus;
    cpus.resize(std::clamp<std::size_t>(jobs, 1, cpus.size()));
    for (const int cpu : cpus) state_->threads.emplace_back(cpu, BotPool::capacity_for(cpus.size() * share.engines));
    for (std::size_t lane = 0; lane < jobs; ++lane) {
        state_->resting_lanes.push_back(&state_->threads[lane % cpus.size()]);
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): with no memory left to ask the threads to stop, ending is all there is.
Engine::~Engine() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->is_stopping = true;
    }
    for (CoreThread& thread : state_->threads) thread.stop();
    for (CoreThread& thread : state_->threads) thread.thread.join();
    state_->sink.flush();
}

void Engine::wake() { state_->wake(); }

std::size_t Engine::capacity() const { return state_->jobs; }

std::size_t Engine::playing() const { return state_->playing; }

void Engine::play(MatchSpec spec, std::vector<Connection> connections, Stored stored) {
    const std::scoped_lock lock(state_->mutex);
    if (state_->is_stopping) return;
    CoreThread& thread = state_->threads[state_->next_thread++ % state_->threads.size()];
    ++state_->playing;
    thread.start(state_->play_extra(thread, std::move(spec), std::move(connections), std::move(stored)));
}

std::size_t core_count() { return usable_cpus().size(); }

}  // namespace formic
