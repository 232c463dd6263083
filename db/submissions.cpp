#include "db/submissions.hpp"

#include <array>

#include <fmt/core.h>

namespace formic::db {
namespace {

template <typename... Values>
std::vector<Submission> select_submissions(Database& database, std::string_view clauses, const Values&... values) {
    const std::string sql = fmt::format(
        "SELECT submissions.id, state, language, reason, version, bot, number, source, created, arena, name, owner"
        " FROM submissions JOIN versions ON versions.id = version JOIN bots ON bots.id = bot WHERE {}",
        clauses);
    std::vector<Submission> found;
    Rows rows = database.query(sql, values...);
    for (Submission row;
         rows.next(row.id, row.state, row.language, row.reason, row.version.id, row.version.bot, row.version.number,
                   row.version.source, row.version.created, row.arena, row.bot, row.owner);) {
        found.push_back(row);
    }
    return found;
}

std::optional<Submission> only_submission(std::vector<Submission> found) {
    if (found.empty()) return std::nullopt;
    return std::move(found.front());
}

}  // namespace

std::string_view name_of(SubmissionState state) {
    constexpr std::array<std::string_view, 5> names{"queued", "building", "trial", "accepted", "refused"};
    return names.at(static_cast<std::size_t>(state));
}

SubmissionId add_submission(Database& database, VersionId version) {
    return database.insert("INSERT INTO submissions (version, state) VALUES (?, ?)", version, SubmissionState::queued);
}

void update_submission(Database& database, const Submission& submission, std::string_view more_log) {
    database.run("UPDATE submissions SET state = ?, language = ?, reason = ?, log = log || ? WHERE id = ?",
                 submission.state, submission.language, submission.reason, more_log, submission.id);
}

std::optional<Submission> find_submission(Database& database, SubmissionId id) {
    return only_submission(select_submissions(database, "submissions.id = ?", id));
}

std::optional<Submission> submission_of(Database& database, VersionId version) {
    return only_submission(select_submissions(database, "version = ?", version));
}

std::vector<Submission> list_submissions(Database& database, const SubmissionQuery& query) {
    return select_submissions(
        database,
        "arena = ifnull(?, arena) AND name = ifnull(?, name) AND owner IS ifnull(?, owner) AND state <= ?"
        " AND created >= ? AND submissions.id < ? ORDER BY submissions.id DESC LIMIT ?",
        query.arena, query.bot, query.owner, query.only_pending ? SubmissionState::trial : SubmissionState::refused,
        query.since, query.before, query.limit);
}

bool is_source_in_use(Database& database, std::string_view hash) {
    return database
        .one<VersionId>(
            "SELECT id FROM versions WHERE source = ? AND id NOT IN (SELECT version FROM submissions WHERE state = ?)",
            hash, SubmissionState::refused)
        .has_value();
}

std::string submission_log(Database& database, SubmissionId id) {
    return database.one<std::string>("SELECT log FROM submissions WHERE id = ?", id).value_or("");
}

void keep_archive(Database& database, std::string_view hash, std::string_view archive) {
    database.run("INSERT OR IGNORE INTO sources VALUES (?, ?)", hash, Blob{archive});
}

std::string archive_of(Database& database, std::string_view hash) {
    return database.one<std::string>("SELECT archive FROM sources WHERE hash = ?", hash).value_or("");
}

std::vector<std::string> archived_hashes(Database& database) {
    return database.column<std::string>("SELECT hash FROM sources");
}

}  // namespace formic::db
