#include "server/contest/entries.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "common/text.hpp"
#include "db/accounts.hpp"
#include "db/submissions.hpp"
#include "db/tournaments.hpp"
#include "referee/games.hpp"
#include "server/contest/refusal.hpp"
#include "server/results/local_results.hpp"
#include "server/submit/builder.hpp"
#include "server/tournament/guests.hpp"
#include "server/tournament/plan.hpp"

namespace formic {
namespace {

bool is_house_name(const ArenaConfig& arena, const std::string& name) {
    return is_house_bot(lower_case(name), find_game(arena.ladder.conditions.game));
}

void require_free_name(db::Database& database, const ArenaConfig& arena, const Viewer& actor, const std::string& name) {
    if (!is_valid_name(name) || name.starts_with('.')) {
        throw UsageError("'{}' cannot name a bot: {}, and starts with no dot", name, name_rule);
    }
    if (is_house_name(arena, name)) throw Refusal(Cause::forbidden, "'{}' is a house bot: choose another name", name);
    if (const auto user = db::find_user(database, name); user && user->id != actor.contestant) {
        throw Refusal(Cause::forbidden, "'{}' is another contestant's name: choose another", name);
    }
}

void require_room_for(db::Database& database, const ArenaConfig& arena, const Viewer& actor, const std::string& name) {
    if (!actor.contestant) return;
    const auto in_use = db::bots_in_use(database, arena.name, *actor.contestant);
    if (std::ssize(in_use) < arena.allowance.bots || std::ranges::find(in_use, name) != in_use.end()) return;
    throw Refusal(Cause::conflict, "the limit of bots per contestant in {} is {}: use the name {} again", arena.name,
                  arena.allowance.bots, fmt::join(in_use, " or "));
}

// Play over TCP is not the uploaded code's, so it has a version, and a row on the leaderboard, of its own.
std::vector<db::Entrant> entrants_of_bot(db::Database& database, const db::Bot& bot) {
    if (bot.kind == db::BotKind::guest) return {{*bot.current_version, bot.name, guest_mark, !bot.disabled}};
    std::vector<db::Entrant> entrants;
    const std::string owner = db::owner_name(database, bot.owner);
    if (bot.current_version) entrants.push_back({*bot.current_version, bot.name, owner, !bot.disabled});
    if (const auto remote = db::remote_version_of(database, bot.id)) {
        entrants.push_back({*remote, bot.name + (bot.current_version ? "@remote" : ""), owner, !bot.disabled});
    }
    return entrants;
}

}  // namespace

db::Admission admission_to(db::Database& database, const std::string& arena) {
    if (const auto admission = db::admission_of(database, arena)) return *admission;
    const auto names = db::arena_names(database);
    if (names.empty()) throw NotFound("there is no arena '{}': `formic serve` sets arenas up", arena);
    throw NotFound("there is no arena '{}': choose from {}", arena, fmt::join(names, ", "));
}

void require_open(db::Database& database, const std::string& arena, const Viewer& actor) {
    const db::Admission admission = admission_to(database, arena);
    if (actor.is_organiser || admission.is_open()) return;
    if (admission.closed) throw Refusal(Cause::conflict, "the organiser has closed {}", arena);
    throw Refusal(Cause::conflict, "the deadline of {} was {}", arena, iso_time(*admission.deadline));
}

void set_arena_closed(db::Database& database, const std::string& arena, bool closed) {
    const db::Admission admission = admission_to(database, arena);
    if (!closed && admission.is_past_deadline()) {
        throw Refusal(Cause::conflict, "the deadline of {} was {}: change it in the config file and restart the server",
                      arena, iso_time(*admission.deadline));
    }
    db::set_closed(database, arena, closed);
}

void require_settled(db::Database& database, const std::string& arena) {
    const auto admission = db::admission_of(database, arena);
    if (!admission || admission->is_open()) return;
    const auto pending = db::list_submissions(database, {.arena = arena, .only_pending = true});
    if (pending.empty()) return;
    throw Refusal(Cause::conflict, "the server has yet to judge {} of the submissions to {}: try again once it has",
                  pending.size(), arena);
}

Conditions arena_conditions(db::Database& database, const std::string& arena) {
    return decode_plan(db::find_tournament(database, arena)->plan).conditions;
}

db::Bot bot_named(db::Database& database, const std::string& arena, const std::string& name) {
    admission_to(database, arena);
    if (auto bot = db::find_namesake(database, arena, name)) return *bot;
    if (auto guest = db::find_bot(database, arena, name)) return *guest;
    throw NotFound("{} has no bot '{}'", arena, name);
}

bool is_registered_name(db::Database& database, const ArenaConfig& arena, const std::string& name) {
    return is_house_name(arena, name) || db::find_namesake(database, arena.name, name) || db::find_user(database, name);
}

db::Bot claim_bot(db::Database& database, const ArenaConfig& arena, const Viewer& actor, const std::string& name) {
    const auto known = db::find_namesake(database, arena.name, name);
    if (!known || known->kind == db::BotKind::house) require_free_name(database, arena, actor, name);
    if (known && (known->kind != db::BotKind::submitted || known->owner != actor.contestant)) {
        throw Refusal(Cause::forbidden, "'{}' is someone else's bot: choose another name", known->name);
    }
    if (known && known->disabled) throw Refusal(Cause::conflict, "'{}' is disabled", known->name);
    require_room_for(database, arena, actor, known ? known->name : name);
    if (known) return *known;
    db::rename_guest(database, arena.name, name, name + "@guest");
    db::Bot bot{.name = name, .arena = arena.name, .kind = db::BotKind::submitted, .owner = actor.contestant};
    bot.id = db::add_bot(database, bot);
    return bot;
}

db::Bot set_bot_disabled(db::Database& database, const Viewer& actor, const std::string& arena, const std::string& name,
                         bool disabled) {
    db::Transaction transaction(database);
    db::Bot bot = bot_named(database, arena, name);
    if (!actor.may_read_output_of(bot.owner)) throw Forbidden("'{}' is not your bot", bot.name);
    require_open(database, arena, actor);
    if (actor.is_organiser) db::set_barred(database, bot.id, disabled);
    if (!disabled && db::is_barred(database, bot.id)) throw Forbidden("the organiser has disabled '{}'", bot.name);
    bot.disabled = disabled;
    db::update_bot(database, bot);
    list_entrants(database, arena, db::find_tournament(database, arena)->id);
    transaction.commit();
    return bot;
}

void list_entrants(db::Database& database, const std::string& arena, TournamentId ladder) {
    db::Transaction transaction(database);
    std::map<VersionId, db::Entrant> listed;
    for (const db::Entrant& entrant : db::entrants_of(database, ladder)) listed[entrant.version] = entrant;
    for (const db::Bot& bot : db::bots_in(database, arena)) {
        for (const db::Entrant& entrant : entrants_of_bot(database, bot)) {
            const db::Entrant& shown = listed[entrant.version];
            if (shown.name != entrant.name || shown.active != entrant.active) db::enter(database, ladder, entrant);
            listed.erase(entrant.version);
        }
        for (const db::Version& version : db::versions_of(database, bot.id)) {
            const auto replaced = listed.find(version.id);
            if (replaced != listed.end() && replaced->second.active) {
                db::set_active(database, ladder, version.id, false);
            }
        }
    }
    transaction.commit();
}

}  // namespace formic
