#pragma once

#include <string>
#include <vector>

#include "server/process/program.hpp"

namespace formic {

// The command line that runs the keeper, with these arguments, inside a sandbox made for `program`.
std::vector<std::string> sandbox_command(const Program& program, const ResourceLimits& limits,
                                         const std::vector<std::string>& keeper_arguments);

// Tells the organiser how to mend a host on which bubblewrap failed with `complaint`.
std::string sandbox_advice(std::string_view complaint);

}  // namespace formic
