#pragma once

#include "db/database.hpp"

namespace formic::db {

// Writes a consistent copy while others go on writing. The file appears whole or not at all, readable by its owner
// alone. Throws Error, also if it exists.
void back_up(Database& database, const std::filesystem::path& file);

}  // namespace formic::db
