#include "server/contest/tournaments.hpp"

#include <algorithm>

#include "db/tournaments.hpp"
#include "server/contest/refusal.hpp"
#include "server/log.hpp"
#include "server/results/viewer.hpp"
#include "server/tournament/draw.hpp"

namespace formic {

Tournaments::Tournaments(const Facilities& facilities, const Arenas& arenas)
    : facilities_(facilities), arenas_(arenas) {
    for (const std::string& name : Tournament::unfinished(facilities.databases.folder(), Tournament::Keeper::server)) {
        try {
            resume(name);
        } catch (const Error& error) {
            log_warning("a tournament is not resumed", {{"tournament", name}, {"cause", error.what()}});
            failures_[name] = error.what();
        }
    }
}

Estimate Tournaments::estimate(db::Database& database, const TournamentOrder& order) const {
    const Plan plan = plan_for(order, arenas_, database);
    Estimate estimate{plan.bots.size(), Draw(plan).size()};
    const Arena* const arena = arena_of(order, arenas_);
    const auto match_ms = arena != nullptr ? db::usual_duration_ms(database, arena->id()) : std::nullopt;
    if (const std::size_t jobs = facilities_.runner_for(plan.conditions).capacity(); match_ms && jobs > 0) {
        const auto waves = static_cast<double>(estimate.matches) / static_cast<double>(jobs);
        estimate.seconds = std::max(waves, 1.0) * std::max(*match_ms, 1.0) / 1000;
    }
    return estimate;
}

std::string Tournaments::start(db::Database& database, const std::string& name, const TournamentOrder& order) {
    const auto tournament =
        Tournament::create(database.folder(), name, plan_for(order, arenas_, database), Tournament::Keeper::server);
    run(tournament);
    return tournament->name();
}

void Tournaments::stop(const std::string& name) {
    const auto running = find_running(name);
    if (!running) throw Refusal(Cause::conflict, "this server is not running a tournament '{}'", name);
    running->stop();
}

void Tournaments::resume(const std::string& name) {
    if (const auto running = find_running(name); running && running->carry_on()) return runner_of(*running).wake();
    const auto row = db::find_tournament(*facilities_.databases.borrow(), name);
    if (!row) throw NotFound("there is no tournament '{}'", name);
    if (row->kind != db::TournamentKind::arena && !decode_plan(row->plan).kept_by_server) {
        // It may hold typed commands, which no request from the network may start.
        throw Refusal(Cause::conflict, "{0} was started on a command line: use `formic resume {0}`", name);
    }
    tidy();
    run(Tournament::resume(facilities_.databases.folder(), name));
}

Tournaments::Status Tournaments::status(const std::string& name) {
    if (const auto running = find_running(name)) return {running->bulletin(), runner_of(*running).capacity()};
    if (!db::find_tournament(*facilities_.databases.borrow(), name)) {
        throw NotFound("there is no tournament '{}'", name);
    }
    Status status{Tournament::stored_bulletin(facilities_.databases.folder(), name)};
    const std::lock_guard lock(mutex_);
    if (failures_.contains(name)) status.bulletin.progress.failure = failures_.at(name);
    return status;
}

std::size_t Tournaments::count() {
    const std::lock_guard lock(mutex_);
    return running_.size();
}

void Tournaments::tidy() {
    const std::lock_guard lock(mutex_);
    std::erase_if(running_, [this](const auto& entry) {
        const Progress progress = entry.second->progress();
        if (!progress.ended) return false;
        runner_of(*entry.second).remove(*entry.second);
        failures_[entry.first] = progress.failure;
        log_info("a tournament has ended", {{"tournament", entry.first},
                                            {"played", progress.played},
                                            {"planned", progress.total},
                                            {"failure", progress.failure}});
        return true;
    });
}

MatchRunner& Tournaments::runner_of(const Tournament& tournament) const {
    return facilities_.runner_for(tournament.plan().conditions);
}

std::shared_ptr<Tournament> Tournaments::find_running(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = running_.find(name);
    return found == running_.end() ? nullptr : found->second;
}

void Tournaments::run(std::shared_ptr<Tournament> tournament) {
    log_info("a tournament is running", {{"tournament", tournament->name()}});
    const std::lock_guard lock(mutex_);
    auto& slot = running_[tournament->name()];
    if (slot) runner_of(*slot).remove(*slot);
    slot = tournament;
    runner_of(*slot).add(std::move(tournament));
}

}  // namespace formic
