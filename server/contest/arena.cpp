#include "server/contest/arena.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "db/tournaments.hpp"
#include "referee/games.hpp"
#include "referee/random.hpp"
#include "server/contest/accounts.hpp"
#include "server/contest/entries.hpp"
#include "server/log.hpp"
#include "server/tournament/own_referee.hpp"
#include "server/tournament/plan.hpp"

namespace formic {
namespace {

TournamentId ladder_row(db::Database& database, const ArenaConfig& arena) {
    const std::string& game = arena.ladder.conditions.game;
    const std::string plan = encode_plan({.conditions = arena.ladder.conditions});
    auto row = db::find_tournament(database, arena.name);
    if (!row) {
        return db::add_tournament(database, {.name = arena.name,
                                             .game = game,
                                             .kind = db::TournamentKind::arena,
                                             .plan = plan,
                                             .seed = unguessable_seed()});
    }
    if (row->kind != db::TournamentKind::arena || row->game != game) {
        throw Error("the data folder has a {} {} called '{}': give this arena another name", row->game,
                    name_of(row->kind), arena.name);
    }
    row->state = db::TournamentState::running;
    row->plan = plan;
    db::update_tournament(database, *row);
    return row->id;
}

void enter_house_bots(db::Database& database, const ArenaConfig& arena) {
    for (db::Bot& bot : db::bots_in(database, arena.name)) {
        if (bot.kind != db::BotKind::house) continue;
        bot.current_version.reset();
        db::update_bot(database, bot);
    }
    for (const std::string& name : arena.house) {
        if (const auto bot = db::find_bot(database, arena.name, name); bot && bot->kind != db::BotKind::house) {
            throw Error("{} has a contestant's bot called '{}': leave that house bot out", arena.name, name);
        }
        db::register_version(database, {.name = name, .arena = arena.name, .kind = db::BotKind::house}, name);
    }
}

TournamentId set_up_arena(db::Database& database, const ArenaConfig& arena) {
    db::Transaction transaction(database);
    const TournamentId id = ladder_row(database, arena);
    db::set_deadline(database, arena.name, arena.deadline);
    enter_house_bots(database, arena);
    list_entrants(database, arena.name, id);
    transaction.commit();
    return id;
}

}  // namespace

Arena::Arena(ArenaConfig config, const Facilities& facilities)
    : config_(std::move(config)), facilities_(facilities), id_(set_up_arena(*facilities.databases.borrow(), config_)) {
    require_working_referee(conditions());
    if (!config_.house.empty()) require_startable(house_program({config_.house.front()}, game()));
    ladder_ = std::make_shared<Ladder>(
        facilities.databases.folder(), id_, config_.ladder,
        Ladder::Hooks{.wake = [this] { facilities_.runner_for(conditions()).wake(); },
                      .entrant_of = [this](VersionId version) { return entrant_if_enabled(version); }});
    refresh();
    facilities.runner_for(conditions()).add(ladder_);
}

const GameType& Arena::game() const { return find_game(conditions().game); }

void Arena::refresh() {
    const std::lock_guard lock(refreshing_);
    const auto database = facilities_.databases.borrow();
    auto bots = db::bots_in(*database, config_.name);
    std::ranges::partition(bots, &db::Bot::disabled);  // They must be gone before a newcomer starts to play.
    for (const db::Bot& bot : bots) {
        if (bot.kind == db::BotKind::guest) continue;
        const VersionId wanted = bot.disabled ? 0 : bot.current_version.value_or(0);
        Place& place = seated_[bot.name];
        if (place.version == wanted && Clock::now() < place.retry_at) continue;
        place = {wanted};
        try {
            wanted == 0 ? ladder_->withdraw(bot.name) : ladder_->enter(player(*database, wanted));
        } catch (const std::exception& error) {
            place.retry_at = Clock::now() + std::chrono::minutes(1);
            ladder_->withdraw(bot.name);
            log_warning("a bot is left out of its ladder",
                        {{"arena", config_.name}, {"bot", bot.name}, {"cause", error.what()}});
        }
    }
}

Contender Arena::player(db::Database& database, VersionId version) const {
    const db::Version row = *db::find_version(database, version);
    const db::Bot bot = *db::find_bot(database, row.bot);
    const BotOrigin origin = bot.kind == db::BotKind::house ? BotOrigin(HouseBot{bot.name}) : SourceBot{row.source};
    return {bot.name, {version, facilities_.builder.program(origin, game()), origin}};
}

std::optional<Entrant> Arena::entrant_if_enabled(VersionId version) const {
    const auto database = facilities_.databases.borrow();
    const auto row = db::find_version(*database, version);
    if (!row || row->source.empty() || db::find_bot(*database, row->bot)->disabled) return std::nullopt;
    return player(*database, version).entrant;
}

MatchSpec Arena::unrated_match(const Contender& player, const Contender& opponent, Seat seat) const {
    std::vector<Contender> players(seat_count(), opponent);
    players.at(seat) = player;
    const std::size_t map = unguessable_seed() % std::max<std::size_t>(conditions().maps.size(), 1);
    return make_match(conditions(), players, unguessable_seed(), map);
}

Visitor Arena::admit(const Credentials& credentials) {
    const std::string& name = credentials.name;
    const auto database = facilities_.databases.borrow();
    const auto holder = token_holder(*database, credentials.token, facilities_.organiser_token);
    if (!holder) {
        if (is_registered_name(*database, config_, name)) {
            throw Error("the name {} is registered: it needs its token", name);
        }
        if (!config_.guests) throw Error("{} takes no guests: send {} <name> <token>", config_.name, dialect().login);
        return ladder_->admit_guest(name);
    }
    // A remote bot comes back for every match, so the usual case takes no write lock.
    const auto known = db::find_namesake(*database, config_.name, name);
    if (known && !known->disabled && known->kind == db::BotKind::submitted && known->owner == holder->contestant) {
        if (const auto version = db::remote_version_of(*database, known->id)) return {*version, known->name};
    }
    db::Transaction transaction(*database);
    require_open(*database, config_.name, *holder);
    const db::Bot bot = claim_bot(*database, config_, *holder, name);
    const VersionId version = db::add_version(*database, bot.id, "").id;
    list_entrants(*database, config_.name, id_);
    transaction.commit();
    return {version, bot.name};
}

Arena& find_arena(const Arenas& arenas, std::string_view name) {
    std::vector<std::string_view> names;
    for (const auto& arena : arenas) {
        if (names.emplace_back(arena->config().name) == name) return *arena;
    }
    throw NotFound("there is no arena '{}': choose from {}", name, fmt::join(names, ", "));
}

}  // namespace formic
