#pragma once

#include <limits>

#include "db/bots.hpp"

namespace formic::db {

using SubmissionId = std::int64_t;

// The database holds these numbers.
enum class SubmissionState { queued, building, trial, accepted, refused };

std::string_view name_of(SubmissionState state);

// One upload, and what became of it.
struct Submission {
    SubmissionId id = 0;
    SubmissionState state = SubmissionState::queued;
    std::string language;
    std::string reason;  // Why it was refused.
    Version version;
    std::string arena;
    std::string bot;
    std::optional<OwnerId> owner;

    bool is_pending() const { return state < SubmissionState::accepted; }
};

struct SubmissionQuery {
    std::optional<std::string> arena;
    std::optional<std::string> bot;
    std::optional<OwnerId> owner;
    bool only_pending = false;
    Time since;
    SubmissionId before = std::numeric_limits<SubmissionId>::max();
    std::int64_t limit = -1;  // Negative for all.
};

SubmissionId add_submission(Database& database, VersionId version);

// Saves the state, language and reason, and adds to the log.
void update_submission(Database& database, const Submission& submission, std::string_view more_log);

std::optional<Submission> find_submission(Database& database, SubmissionId id);
std::optional<Submission> submission_of(Database& database, VersionId version);

// Newest first.
std::vector<Submission> list_submissions(Database& database, const SubmissionQuery& query);

// Whether any version with this source is not a refused submission.
bool is_source_in_use(Database& database, std::string_view hash);

std::string submission_log(Database& database, SubmissionId id);

// Uploads are kept here as well as beside their builds, so that one backup holds a whole contest.
void keep_archive(Database& database, std::string_view hash, std::string_view archive);
std::string archive_of(Database& database, std::string_view hash);
std::vector<std::string> archived_hashes(Database& database);

}  // namespace formic::db
