#pragma once

#include "db/submissions.hpp"
#include "server/contest/arena.hpp"
#include "server/contest/work_queue.hpp"
#include "server/results/viewer.hpp"

namespace formic {

// Takes uploads, and judges each in its turn: a build, then a trial match. Thread-safe.
class Submissions {
public:
    // Takes up those that an earlier run left pending.
    Submissions(const Facilities& facilities, const Arenas& arenas);

    // Throws whatever submit() would, short of looking at the files.
    void vet(db::Database& database, const Arena& arena, const Viewer& author, const std::string& name) const;

    db::Submission submit(db::Database& database, Arena& arena, const Viewer& author, const std::string& name,
                          const Source& source);

    std::size_t waiting() const { return queue_.waiting(); }

private:
    db::Bot admit(db::Database& database, const Arena& arena, const Viewer& author, const std::string& name) const;
    void enqueue(Arena& arena, db::SubmissionId id);

    const Facilities& facilities_;
    WorkQueue queue_;
};

// Puts the uploads that only the database has, as after restoring a backup, where they can be built.
void restore_sources(db::Database& database, Builder& builder);

}  // namespace formic
