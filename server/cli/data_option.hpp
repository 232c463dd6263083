#pragma once

#include <filesystem>

#include "server/cli/command.hpp"

namespace formic {

// formic's folder below $VARIABLE, or else below `in_home` in the home folder. Empty if neither is set.
std::filesystem::path user_folder(const char* variable, const char* in_home);

// Where the database and the built bots live: --data, else $FORMIC_DATA, else $XDG_DATA_HOME/formic.
class DataOption {
public:
    void add_to(Command command);
    std::filesystem::path folder() const;

    // For a command that only reads, and must not create what was mistyped. Throws Error if it has no database.
    std::filesystem::path existing_folder() const;

private:
    std::string given_;
};

}  // namespace formic
