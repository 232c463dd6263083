#include "server/contest/database_pool.hpp"

namespace formic {

DatabasePool::Loan DatabasePool::borrow() {
    auto database = take_idle();
    if (!database) database = std::make_unique<db::Database>(folder_);
    return {database.release(), [this](db::Database* returned) {
                const std::lock_guard lock(mutex_);
                idle_.emplace_back(returned);
            }};
}

std::unique_ptr<db::Database> DatabasePool::take_idle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    auto database = std::move(idle_.back());
    idle_.pop_back();
    return database;
}

}  // namespace formic
