#pragma once

#include "server/cli/command.hpp"

namespace formic {

// Playing
void add_play_command(Command formic);
void add_tournament_command(Command formic);
void add_resume_command(Command formic);
void add_compare_command(Command formic);
void add_rerun_command(Command formic);

// Reading results
void add_leaderboard_command(Command formic);
void add_tournaments_command(Command formic);
void add_matches_command(Command formic);
void add_log_command(Command formic);
void add_backup_command(Command formic);

// Writing a bot
void add_new_command(Command formic);
void add_check_command(Command formic);

// Running a server
void add_serve_command(Command formic);
void add_worker_command(Command formic);
void add_user_command(Command formic);
void add_arena_command(Command formic);
void add_bot_command(Command formic);
void add_doctor_command(Command formic);

// Joining a server
void add_register_command(Command formic);
void add_submit_command(Command formic);
void add_test_command(Command formic);
void add_connect_command(Command formic);

// For the installer and the shells
void add_manual_command(Command formic);
void add_complete_command(Command formic);

}  // namespace formic
