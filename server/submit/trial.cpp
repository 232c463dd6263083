#include "server/submit/trial.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/replay.hpp"

namespace formic {
namespace {

struct TrialRecord {
    MatchId id = 0;
    MatchRecord record;
};

// Outlives a caller that stopped waiting.
struct TrialMailbox {
    std::mutex mutex;
    std::condition_variable_any arrived;
    std::optional<TrialRecord> content;
};

TrialRecord play_and_wait(Engine& engine, MatchSpec spec, const std::stop_token& stop) {
    const auto mailbox = std::make_shared<TrialMailbox>();
    engine.play(std::move(spec), {}, [mailbox](MatchId id, const MatchRecord& record) {
        const std::scoped_lock lock(mailbox->mutex);
        mailbox->content = {id, record};
        mailbox->arrived.notify_one();
    });
    std::unique_lock lock(mailbox->mutex);
    if (!mailbox->arrived.wait(lock, stop, [&] { return mailbox->content.has_value(); })) {
        throw Error("the trial match was cut short");
    }
    const MatchRecord& record = mailbox->content->record;
    if (record.is_void()) throw Error("the trial match could not be played: {}", record.void_reason);
    return std::move(*mailbox->content);
}

MatchSpec nth_trial_match(MatchSpec spec, std::size_t n) {
    const Seat seat = n % spec.seats.size();
    std::swap(spec.seats[0], spec.seats[seat]);
    std::swap(spec.setup.names[0], spec.setup.names[seat]);
    spec.setup.seed += n;
    spec.fixture.reset();
    return spec;
}

std::string_view advice_for(Status status) {
    switch (status) {
        case Status::timeout:
            return "Answer each prompt with a whole line and flush it. Stop thinking well before the limit.";
        case Status::crash:
            return "Keep reading and answering until the input ends. Its stderr may say why it stopped.";
        case Status::illegal:
            return "Write only answers to stdout, one for each prompt. Anything else belongs on stderr.";
        case Status::memory:
            return "Use less memory. The limit is for all of the bot's processes together.";
        case Status::flood:
            return "Write one answer for each prompt, and end it with a line feed.";
        case Status::ok:
            break;
    }
    return "";
}

Finding forfeit_finding(const TrialMatch& match) {
    const SeatRecord& bot = match.seats[match.seat];
    Finding finding{.fatal = true,
                    .match = match.id,
                    .problem = fmt::format("{} in seat {}: {}", name_of(bot.status), match.seat, bot.reason),
                    .advice = std::string(advice_for(bot.status)),
                    .detail = printable(bot.detail)};
    if (bot.reused_process) {
        finding.advice += " This was not its process's first match: start afresh with each, or do not allow reuse.";
    }
    return finding;
}

Finding no_reuse_finding(const TrialMatch& match) {
    return {.match = match.id,
            .problem = "it allows reuse, but its process could not play a second match, and was replaced",
            .advice = "After a match, print nothing and wait for the next; or do not allow reuse."};
}

std::optional<Finding> rejection_finding(const TrialMatch& match, const Replay& replay) {
    std::vector<std::string> lines;
    Playback playback(replay.setup);
    for (const auto& replies : replay.steps) {
        playback.advance(replies);
        for (const Event& event : playback.step().events) {
            if (event.kind == Event::Kind::rejected && event.seat == match.seat && !event.is_rivals_doing) {
                lines.push_back(fmt::format("turn {}: {}", playback.step().turn, printable(event.text)));
            }
        }
    }
    if (lines.empty()) return std::nullopt;
    if (lines.size() > 4) lines = {lines[0], lines[1], "...", lines.back()};
    return Finding{.match = match.id,
                   .problem = "some orders were rejected",
                   .advice = "A rejected order does nothing. The match log lists each, with its cause.",
                   .detail = fmt::to_string(fmt::join(lines, "\n"))};
}

std::optional<Finding> slowness_finding(const TrialMatch& match, const Replay& replay) {
    auto limit = replay.setup.turn_limit + replay.setup.startup_allowance;
    for (const auto& replies : replay.steps) {
        const auto reply = std::ranges::find(replies, match.seat, &Reply::seat);
        if (reply == replies.end()) continue;
        if (reply->status == Status::ok && !reply->waited_for_core && reply->time > limit * 0.7) {
            return Finding{.match = match.id,
                           .problem = fmt::format("an answer took {} of the {} ms allowed", reply->time.count() / 1000,
                                                  limit.count()),
                           .advice = "Leave a margin: the server may be slower, and one late answer forfeits."};
        }
        limit = replay.setup.turn_limit;
    }
    return std::nullopt;
}

// A match can end before a seat's first turn, and its bot is then never started.
bool was_asked(const TrialMatch& match, const Replay& replay) {
    return std::ranges::any_of(
        replay.steps, [&](const auto& replies) { return std::ranges::count(replies, match.seat, &Reply::seat) > 0; });
}

void add_warnings(std::vector<Finding>& findings, const TrialMatch& match, const Replay& replay) {
    if (auto finding = rejection_finding(match, replay)) findings.push_back(std::move(*finding));
    if (auto finding = slowness_finding(match, replay)) findings.push_back(std::move(*finding));
}

}  // namespace

bool TrialReport::passed() const { return std::ranges::none_of(findings, &Finding::fatal); }

TrialReport run_trial(Engine& engine, const Trial& trial, const std::stop_token& stop) {
    const std::size_t seats = trial.spec.seats.size();
    const std::size_t matches = trial.thorough ? std::max<std::size_t>(seats, 2) : 1;
    bool expects_reuse = trial.spec.seats[0].program->reuse;
    TrialReport report;
    for (std::size_t n = 0; n < matches && report.passed(); ++n) {
        const auto [id, record] = play_and_wait(engine, nth_trial_match(trial.spec, n), stop);
        const TrialMatch& match = report.matches.emplace_back(TrialMatch{id, n % seats, record.seats});
        const Replay replay = decode_replay(decompress_replay(record.replay));
        add_warnings(report.findings, match, replay);
        expects_reuse = expects_reuse && was_asked(match, replay);
        const SeatRecord& bot = match.seats[match.seat];
        if (expects_reuse && n == 1 && !bot.reused_process) report.findings.push_back(no_reuse_finding(match));
        if (bot.status != Status::ok) report.findings.push_back(forfeit_finding(match));
    }
    return report;
}

std::string describe(const std::vector<Finding>& findings) {
    std::string text;
    for (const Finding& finding : findings) {
        text +=
            fmt::format("{}, match {}: {}\n", finding.fatal ? "Forfeit" : "Warning", finding.match, finding.problem);
        for (const std::string_view line : split_lines(finding.detail)) text += fmt::format("  | {}\n", line);
        text += fmt::format("  {}\n", finding.advice);
    }
    return text;
}

}  // namespace formic
