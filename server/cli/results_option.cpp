#include "server/cli/results_option.hpp"

#include "server/results/local_results.hpp"

namespace formic {
namespace {

// Whoever can open the data folder is its organiser.
class FolderResults final : private db::Database, public LocalResults {
public:
    explicit FolderResults(const std::filesystem::path& folder)
        : db::Database(folder), LocalResults(*this, Viewer::organiser()) {}
};

}  // namespace

void ResultsOption::add_to(Command command) { data_.add_to(command); }

std::unique_ptr<Results> ResultsOption::open() const { return std::make_unique<FolderResults>(data_.folder()); }

}  // namespace formic
