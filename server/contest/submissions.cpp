#include "server/contest/submissions.hpp"

#include <algorithm>

#include "server/contest/entries.hpp"
#include "server/contest/judge.hpp"
#include "server/contest/refusal.hpp"
#include "server/log.hpp"
#include "server/results/local_results.hpp"

namespace formic {
namespace {

constexpr std::size_t max_waiting_submissions = 1000;
constexpr std::size_t max_pending_per_contestant = 3;

void require_allowance(db::Database& database, const ArenaConfig& arena, db::OwnerId owner) {
    constexpr std::chrono::hours day{24};
    const auto today = db::list_submissions(
        database, {.arena = arena.name, .owner = owner, .since = std::chrono::system_clock::now() - day});
    if (const auto most = arena.allowance.submissions_per_day; std::ssize(today) >= most) {
        throw Refusal(Cause::too_often, "the limit of submissions in 24 hours is {}: your next is possible at {}", most,
                      iso_time(today[most - 1].version.created + day));
    }
    if (db::list_submissions(database, {.owner = owner, .only_pending = true}).size() >= max_pending_per_contestant) {
        throw Refusal(Cause::too_often, "{} of your submissions are still being judged", max_pending_per_contestant);
    }
}

}  // namespace

Submissions::Submissions(const Facilities& facilities, const Arenas& arenas)
    : facilities_(facilities), queue_(builds_at_once(facilities.engine.capacity())) {
    auto pending = db::list_submissions(*facilities.databases.borrow(), {.only_pending = true});
    std::ranges::reverse(pending);
    for (const db::Submission& submission : pending) {
        for (const auto& arena : arenas) {
            if (arena->config().name == submission.arena) enqueue(*arena, submission.id);
        }
    }
}

void Submissions::vet(db::Database& database, const Arena& arena, const Viewer& author, const std::string& name) const {
    const db::Transaction never_committed(database);
    admit(database, arena, author, name);
}

db::Submission Submissions::submit(db::Database& database, Arena& arena, const Viewer& author, const std::string& name,
                                   const Source& source) {
    const std::string archive = source.archive();
    db::Transaction transaction(database);
    const db::Bot bot = admit(database, arena, author, name);
    db::keep_archive(database, source.hash(), archive);
    const db::SubmissionId id = db::add_submission(database, db::add_version(database, bot.id, source.hash()).id);
    db::Submission submission = *db::find_submission(database, id);
    transaction.commit();
    enqueue(arena, id);
    return submission;
}

db::Bot Submissions::admit(db::Database& database, const Arena& arena, const Viewer& author,
                           const std::string& name) const {
    require_open(database, arena.config().name, author);
    db::Bot bot = claim_bot(database, arena.config(), author, name);
    if (author.contestant) require_allowance(database, arena.config(), *author.contestant);
    if (queue_.waiting() >= max_waiting_submissions) {
        throw Refusal(Cause::busy, "{} submissions are waiting: try again shortly", max_waiting_submissions);
    }
    return bot;
}

void Submissions::enqueue(Arena& arena, db::SubmissionId id) {
    queue_.add([this, &arena, id](const std::stop_token& stop) { judge_submission(facilities_, arena, id, stop); });
}

void restore_sources(db::Database& database, Builder& builder) {
    for (const std::string& hash : db::archived_hashes(database)) {
        try {
            if (!builder.has({hash})) builder.keep(Source::unpack_as_kept(db::archive_of(database, hash)));
        } catch (const Error& error) {
            log_warning("a source is not restored", {{"hash", hash}, {"cause", error.what()}});
        }
    }
}

}  // namespace formic
