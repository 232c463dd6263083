#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/submit/file_set.hpp"

namespace formic {

// Such as "cpp" and "python"; empty for a game without kits.
std::vector<std::string> starter_languages(std::string_view game);

// Throws UsageError, with the valid choices.
FileSet starter_kit(std::string_view game, std::string_view language);

// The same, in a folder called GAME-LANGUAGE.
std::string starter_zip(std::string_view game, std::string_view language);

}  // namespace formic
