#include "db/database.hpp"

#include <cstring>
#include <functional>
#include <unordered_map>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/descriptor.hpp"
#include "db/failure.hpp"

namespace formic::db {
namespace {

constexpr int busy_timeout_ms = 60'000;

// With synchronous = FULL a commit survives a power cut. Checkpoints are rare, so that a page that every commit
// changes is copied once for many of them.
constexpr const char* connection_settings = R"(
    PRAGMA page_size = 2048;  -- A colony replay is just over half of a default page, and would waste the rest.
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA cache_size = -8192;
    PRAGMA temp_store = MEMORY;
    PRAGMA wal_autocheckpoint = 4096;
    PRAGMA journal_size_limit = 33554432;
)";

// Creates the folder for its owner alone, and keeps others from opening its database for as long as the result
// lives: SQLite does not wait for a rival when it switches a new file to WAL.
Descriptor lock_folder(const std::filesystem::path& folder) {
    std::error_code reported_by_mkdir;
    std::filesystem::create_directories((folder / "").parent_path().parent_path(), reported_by_mkdir);
    const bool exists = ::mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST;
    Descriptor lock(exists ? ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1);
    if (!lock) throw Error("cannot use {} as the data folder: {}", folder.string(), std::strerror(errno));
    while (::flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return lock;
}

// SQLite would create it readable by all. Its journals take the same mode.
void create_private_file(const std::filesystem::path& file) {
    const Descriptor created(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!created && errno != EEXIST) throw Error("cannot create {}: {}", file.string(), std::strerror(errno));
}

// For destructors. An error such as a full disk may have ended the transaction already.
void run_quietly(Database& database, std::string_view sql) noexcept {
    try {
        database.run(sql);
    } catch (const std::exception&) {
        return;
    }
}

}  // namespace

struct SqliteCloser {
    void operator()(sqlite3* connection) const { sqlite3_close(connection); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};

struct SqlHash : std::hash<std::string_view> {
    using is_transparent = void;
};

struct Database::State {
    std::filesystem::path folder;
    std::unique_ptr<sqlite3, SqliteCloser> connection;
    std::unordered_multimap<std::string, std::unique_ptr<sqlite3_stmt, SqliteCloser>, SqlHash, std::equal_to<>>
        statements;
};

std::filesystem::path database_file(const std::filesystem::path& data_folder) { return data_folder / "formic.db"; }

Database::Database(const std::filesystem::path& data_folder, std::span<const char* const> schema)
    : state_(std::make_unique<State>()) {
    state_->folder = std::filesystem::absolute(data_folder);
    const Descriptor lock = lock_folder(folder());
    const std::filesystem::path file = database_file(folder());
    create_private_file(file);

    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(file.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    state_->connection.reset(connection);
    if (result != SQLITE_OK) throw Error("cannot open {}: {}", file.string(), sqlite3_errstr(result));
    sqlite3_busy_timeout(connection, busy_timeout_ms);
    run_script(connection_settings);
    migrate(schema);
    ::flock(lock.get(), LOCK_UN);  // Closing is not enough while a child that has just been forked holds a copy.
}

Database::~Database() = default;

const std::filesystem::path& Database::folder() const { return state_->folder; }

bool Database::in_transaction() const { return sqlite3_get_autocommit(state_->connection.get()) == 0; }

void Database::migrate(std::span<const char* const> schema) {
    const std::size_t version = one<std::size_t>("PRAGMA user_version").value_or(0);
    if (version > schema.size()) {
        throw Error("{} was written by a later formic (schema {}; this one knows up to {}): upgrade formic",
                    database_file(folder()).string(), version, schema.size());
    }
    if (version == schema.size()) return;
    Transaction transaction(*this);
    for (const char* script : schema.subspan(version)) run_script(script);
    run_script(fmt::format("PRAGMA user_version = {}", schema.size()));
    transaction.commit();
}

void Database::run_script(const std::string& sql) {
    sqlite3* const connection = state_->connection.get();
    if (sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) throw failure_of(connection);
}

sqlite3_stmt* Database::prepare(std::string_view sql) {
    // A statement is busy if its rows are still being read further up the stack.
    for (auto [kept, last] = state_->statements.equal_range(sql); kept != last; ++kept) {
        if (sqlite3_stmt_busy(kept->second.get()) == 0) return kept->second.get();
    }
    sqlite3* const connection = state_->connection.get();
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v3(connection, sql.data(), static_cast<int>(sql.size()), SQLITE_PREPARE_PERSISTENT, &statement,
                           nullptr) != SQLITE_OK) {
        throw failure_of(connection);
    }
    return state_->statements.emplace(sql, statement)->second.get();
}

std::int64_t Database::changes() const { return sqlite3_changes64(state_->connection.get()); }

std::int64_t Database::last_id() const { return sqlite3_last_insert_rowid(state_->connection.get()); }

Transaction::Transaction(Database& database) : database_(&database), nested_(database.in_transaction()) {
    database.run(nested_ ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
    if (database_ == nullptr) return;
    run_quietly(*database_, nested_ ? "ROLLBACK TO nested" : "ROLLBACK");
    if (nested_) run_quietly(*database_, "RELEASE nested");
}

void Transaction::commit() {
    database_->run(nested_ ? "RELEASE nested" : "COMMIT");
    database_ = nullptr;
}

Snapshot::Snapshot(Database& database) : database_(database.in_transaction() ? nullptr : &database) {
    if (database_ != nullptr) database_->run("BEGIN");
}

Snapshot::~Snapshot() {
    if (database_ != nullptr) run_quietly(*database_, "COMMIT");
}

}  // namespace formic::db
