#include "server/contest/service.hpp"

#include "db/tournaments.hpp"
#include "server/contest/accounts.hpp"

namespace formic {
namespace {

// Tournaments claim their ids, which start at 1.
constexpr std::int64_t server_claim_key = 0;

db::Claim claim_for_server(db::Database& database) {
    if (auto claim = db::Claim::take(database.folder(), server_claim_key)) return std::move(*claim);
    throw Error("another `formic serve` is using {}: stop it, or give this one another folder with --data",
                database.folder().string());
}

}  // namespace

Service::Service(Config config, const std::filesystem::path& data_folder, Engine& engine)
    : config_(std::move(config)),
      databases_(data_folder),
      sole_server_(claim_for_server(*databases_.borrow())),
      builder_(data_folder),
      facilities_{databases_, builder_, engine, organiser_token(data_folder), config_.jobs},
      tournaments_(facilities_, open_arenas()),
      submissions_(facilities_, arenas()),
      sparring_(facilities_),
      human_seats_(facilities_),
      lobby_(engine) {
    for (const auto& arena : arenas()) {
        const ArenaConfig& settings = arena->config();
        if (settings.port) ports_[settings.name] = lobby_.open(config_.http.address, *settings.port, arena);
    }
    caretaker_ = repeat_every(std::chrono::milliseconds(500), [this] { catch_up(); });
}

Service::OpenArenas::~OpenArenas() {
    for (const auto& arena : all) arena->close();
}

std::optional<std::uint16_t> Service::port_of(const Arena& arena) const {
    if (!arena.config().port) return std::nullopt;
    return ports_.at(arena.config().name);
}

const Arenas& Service::open_arenas() {
    const auto database = databases_.borrow();
    restore_sources(*database, builder_);
    // Those that the config no longer has stay stopped.
    for (const db::Tournament& row : db::all_tournaments(*database)) {
        if (row.kind == db::TournamentKind::arena) db::set_state(*database, row.id, db::TournamentState::stopped);
    }
    for (const ArenaConfig& arena : config_.arenas) arenas_.all.push_back(std::make_shared<Arena>(arena, facilities_));
    return arenas_.all;
}

// Commands can change the data folder behind the server's back.
void Service::catch_up() {
    for (const auto& arena : arenas()) arena->refresh();
    tournaments_.tidy();
}

}  // namespace formic
