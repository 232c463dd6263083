#pragma once

#include <stop_token>

#include "db/submissions.hpp"
#include "server/contest/arena.hpp"

namespace formic {

// Builds a submission and tries it out, writing its log on the way. It replaces its bot's current version only if both
// succeed. If asked to stop, it leaves the submission pending.
void judge_submission(const Facilities& facilities, Arena& arena, db::SubmissionId id, const std::stop_token& stop);

}  // namespace formic
