#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/cli/data_option.hpp"
#include "server/contest/tournament_order.hpp"
#include "server/tournament/plan.hpp"

namespace formic {

// --turn-ms, --startup-ms and --memory-mb.
class LimitOptions {
public:
    void add_to(Command command);
    void apply_to(Conditions& conditions) const { given_.apply_to(conditions); }
    const Adjustments& given() const { return given_; }

private:
    Adjustments given_;
};

// The options that say how matches are played, shared by `play`, `tournament` and `compare`.
class MatchOptions {
public:
    void add_game_to(Command command);
    void add_to(Command command);
    void add_seats_to(Command command);

    std::filesystem::path data_folder() const { return data_.folder(); }
    std::optional<std::int64_t> seats() const { return seats_; }

    // With the game, bots, conditions and seed filled in. `all_play` seats all the bots in one match.
    // Checks the conditions first, and then builds the bots. Throws UsageError or Error.
    Plan plan(const std::vector<std::string>& bots, bool all_play = false) const;

    // The same for a server, with the bots as they were typed. Throws UsageError for what only this machine can do.
    TournamentOrder order(const std::vector<std::string>& bots) const;

private:
    Conditions game_defaults() const;
    void adjust_referee(Conditions& conditions) const;
    Adjustments adjustments() const;
    Seed seed() const;

    std::string game_;
    std::optional<std::string> seed_;
    std::optional<std::string> map_;
    std::vector<std::string> settings_;
    std::optional<std::int64_t> seats_;
    LimitOptions limits_;
    bool reuse_ = false;
    std::optional<std::int64_t> referee_ms_;
    bool reuse_referee_ = false;
    DataOption data_;
};

// The bots that these arguments name; "@ARENA" names several.
std::vector<PlannedBot> named_bots(const std::vector<std::string>& arguments, const GameType& game,
                                   const std::filesystem::path& data_folder, bool reuse_typed = false);

// Builds those that need it, saying so on stderr.
void build_bots(std::span<const PlannedBot> bots, const std::filesystem::path& data_folder);

inline constexpr const char* bot_forms_help =
    "A bot is house:NAME, a folder, archive or source file, @ARENA[/NAME], or 'NAME=COMMAND'.";

}  // namespace formic
