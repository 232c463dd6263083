#include "server/cli/commands.hpp"

namespace formic {
namespace {

void add_commands([[maybe_unused]] Command formic) {
    // Playing

    // Reading results

    // Writing a bot

    // Running a server

    // Joining a server
    add_connect_command(formic);
}

}  // namespace
}  // namespace formic

int main(int argc, char** argv) { return formic::run_command_line(argc, argv, formic::add_commands); }
