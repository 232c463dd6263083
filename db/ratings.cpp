#include "db/ratings.hpp"

namespace formic::db {

std::optional<Fit> cached_fit(Database& database, TournamentId id) {
    const Snapshot snapshot(database);
    Fit fit;
    if (!database.query("SELECT revision, time FROM fits WHERE tournament = ?", id).next(fit.revision, fit.time)) {
        return std::nullopt;
    }
    Rows rows = database.query("SELECT version, rating, margin, close_to_next FROM ratings WHERE tournament = ?", id);
    for (Rating row; rows.next(row.version, row.rating, row.margin, row.close_to_next);) fit.ratings.push_back(row);
    return fit;
}

void cache_fit(Database& database, TournamentId id, const Fit& fit) {
    Transaction transaction(database);
    const bool is_newer = database.run(
                              "INSERT INTO fits VALUES (?1, ?2, ?3)"
                              " ON CONFLICT DO UPDATE SET revision = ?2, time = ?3 WHERE revision < ?2",
                              id, fit.revision, fit.time) > 0;
    if (!is_newer) return;
    database.run("DELETE FROM ratings WHERE tournament = ?", id);
    for (const Rating& row : fit.ratings) {
        database.run("INSERT INTO ratings VALUES (?, ?, ?, ?, ?)", id, row.version, row.rating, row.margin,
                     row.close_to_next);
    }
    transaction.commit();
}

void add_to_history(Database& database, TournamentId id, const Fit& fit) {
    Transaction transaction(database);
    for (const Rating& row : fit.ratings) {
        database.run(
            "INSERT INTO rating_history SELECT ?1, ?2, matches, ?3, ?4, ?5 FROM totals"
            " WHERE tournament = ?1 AND version = ?2 AND 20 * matches >= 21 *"
            " (SELECT coalesce(max(matches), 0) FROM rating_history WHERE tournament = ?1 AND version = ?2)",
            id, row.version, fit.time, row.rating, row.margin);
    }
    transaction.commit();
}

std::vector<RatingPoint> rating_history(Database& database, TournamentId id, VersionId version) {
    Rows rows = database.query(
        "SELECT matches, time, rating, margin FROM rating_history WHERE tournament = ? AND version = ? ORDER BY "
        "matches",
        id, version);
    std::vector<RatingPoint> points;
    for (RatingPoint row; rows.next(row.matches, row.time, row.rating, row.margin);) points.push_back(row);
    return points;
}

}  // namespace formic::db
