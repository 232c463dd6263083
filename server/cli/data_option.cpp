#include "server/cli/data_option.hpp"

#include <cstdlib>

#include "common/error.hpp"

namespace formic {
namespace {

std::filesystem::path path_from(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

}  // namespace

void DataOption::add_to(Command command) {
    command.option("--data", given_, "The data folder (default: $XDG_DATA_HOME/formic)")
        .shown_as("DIR")
        .or_from("FORMIC_DATA");
}

std::filesystem::path DataOption::folder() const {
    if (!given_.empty()) return std::filesystem::absolute(given_);
    if (const auto data_home = path_from("XDG_DATA_HOME"); data_home.is_absolute()) return data_home / "formic";
    if (const auto home = path_from("HOME"); home.is_absolute()) return home / ".local/share/formic";
    throw UsageError("$HOME is not set: name a data folder with --data");
}

}  // namespace formic
