#pragma once

#include "server/tournament/conditions.hpp"

namespace formic {

// The defaults of a game that this command judges. It runs in `folder` with no sandbox, so it must come from the user's
// own command line or config file. Throws UsageError if it is blank.
Conditions refereed_conditions(std::string_view command, const std::filesystem::path& folder);

// If there is a referee program, has it open a match. Throws Error, with its stderr, if it fails to; or if it is sent a
// seed that it does not expect.
void require_working_referee(const Conditions& conditions);

}  // namespace formic
