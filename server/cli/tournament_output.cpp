#include "server/cli/tournament_output.hpp"

#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/text.hpp"
#include "server/tournament/comparison.hpp"

namespace formic {
namespace {

void report_forfeits(const nlohmann::json& leaderboard, Results& results, std::string_view place) {
    for (const auto& standing : leaderboard.at("standings")) {
        const std::int64_t forfeits = standing.at("forfeits");
        if (forfeits == 0) continue;
        const std::string bot = standing.at("bot");
        const auto match =
            results.matches({.tournament = leaderboard.at("name"), .bot = bot, .status = "forfeit", .limit = 1}).at(0);
        for (const auto& seat : match.at("seats")) {
            if (seat.at("bot") != bot) continue;
            const auto line =
                fmt::format("{} forfeited {} of {} matches; see `formic log {}{}` ({}: {})", bot, forfeits,
                            standing.at("matches").get<std::int64_t>(), match.at("id").get<MatchId>(), place,
                            seat.at("status").get<std::string>(), seat.at("reason").get<std::string>());
            fmt::print(stderr, "{}\n", printable(line));
        }
    }
}

}  // namespace

void announce_tournament(const Bulletin& bulletin) {
    const std::string what = bulletin.progress.test
                                 ? fmt::format("{} against {}", bulletin.bots.at(0), bulletin.bots.at(1))
                                 : fmt::format("{}, {} bots, {} matches", name_of(bulletin.format),
                                               bulletin.bots.size(), bulletin.progress.total);
    fmt::print(stderr, "{}: {}{}\n", printable(bulletin.name), printable(what),
               bulletin.mirrored ? " in mirrored pairs" : "");
}

void print_outcome(const Bulletin& bulletin, Results& results, Format format, std::string_view place) {
    const Progress& progress = bulletin.progress;
    if (!progress.complete) {
        throw Error("{}\nThe matches played so far are stored. To play the rest: formic resume {}{}",
                    progress.failure.empty() ? "stopped" : progress.failure, bulletin.name, place);
    }
    const nlohmann::json leaderboard = results.leaderboard(bulletin.name);
    if (!progress.test || format == Format::csv) {
        print_leaderboard(format, leaderboard);
    } else if (format == Format::json) {
        print_json(comparison_json(bulletin));
    } else {
        fmt::print("{}", printable(describe_comparison(bulletin)));
    }
    std::fflush(stdout);
    report_forfeits(leaderboard, results, place);
}

}  // namespace formic
