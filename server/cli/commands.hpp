#pragma once

#include "server/cli/command.hpp"

namespace formic {

// Playing

// Reading results

// Writing a bot

// Running a server

// Joining a server
void add_connect_command(Command formic);

}  // namespace formic
