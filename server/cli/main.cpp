#include "server/cli/commands.hpp"

namespace formic {
namespace {

void add_commands(Command formic) {
    // Playing
    add_play_command(formic);
    add_tournament_command(formic);
    add_resume_command(formic);
    add_compare_command(formic);
    add_rerun_command(formic);

    // Reading results
    add_leaderboard_command(formic);
    add_tournaments_command(formic);
    add_matches_command(formic);
    add_log_command(formic);
    add_backup_command(formic);

    // Writing a bot
    add_new_command(formic);
    add_check_command(formic);

    // Running a server
    add_serve_command(formic);
    add_worker_command(formic);
    add_user_command(formic);
    add_arena_command(formic);
    add_bot_command(formic);
    add_doctor_command(formic);

    // Joining a server
    add_register_command(formic);
    add_submit_command(formic);
    add_test_command(formic);
    add_connect_command(formic);

    // For the installer and the shells
    add_manual_command(formic);
    add_complete_command(formic);
}

}  // namespace
}  // namespace formic

int main(int argc, char** argv) { return formic::run_command_line(argc, argv, formic::add_commands); }
