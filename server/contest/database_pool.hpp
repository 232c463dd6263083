#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "db/database.hpp"

namespace formic {

// Lends connections to threads, and keeps them open in between. Thread-safe.
class DatabasePool {
public:
    // Goes back to the pool when it is destroyed.
    using Loan = std::shared_ptr<db::Database>;

    explicit DatabasePool(std::filesystem::path data_folder) : folder_(std::move(data_folder)) {}

    const std::filesystem::path& folder() const { return folder_; }
    Loan borrow();

private:
    std::unique_ptr<db::Database> take_idle();

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<db::Database>> idle_;
};

}  // namespace formic
