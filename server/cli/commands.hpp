#pragma once

#include "server/cli/command.hpp"

namespace formic {

// Playing

// Reading results

// Writing a bot

// Running a server

// Joining a server

}  // namespace formic
