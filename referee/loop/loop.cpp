#include "referee/loop/loop.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/words.hpp"
#include "referee/loop/generator.hpp"
#include "referee/loop/picture.hpp"
#include "referee/loop/puzzle_file.hpp"
#include "referee/random.hpp"
#include "referee/steps.hpp"

namespace formic::loop {
namespace {

constexpr OptionSpec rounds_option{"rounds", 100, 1, 10'000, true, "most rounds in a match"};
constexpr OptionSpec width_option{"width", 9, 2, longest_side, true, "of a generated puzzle"};
constexpr OptionSpec height_option{"height", 9, 2, longest_side, true, "of a generated puzzle"};

// "clues 3, loose ends 2".
std::string list_errors(const Errors& errors) {
    std::vector<std::string> parts;
    for (const auto& [count, kind] : {std::pair{errors.clues, "clues"},
                                      {errors.given, "given walls"},
                                      {errors.loose_ends, "loose ends"},
                                      {errors.branches, "branches"},
                                      {errors.loops, "loops"}}) {
        if (count > 0) parts.push_back(fmt::format("{} {}", kind, count));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

class LoopGame final : public Game {
public:
    LoopGame(const Setup& setup, Narration narration)
        : setup_(setup),
          position_{puzzle_for(setup), whole_option(setup.options, rounds_option)},
          narrator_(narration, step_) {
        Sheet blank{Walls(position_.puzzle.grid.edge_count())};
        blank.flaws = find_flaws(position_.puzzle, blank.walls);
        blank.fewest_errors = blank.flaws.errors.total();
        position_.sheets.assign(setup.names.size(), blank);
    }

    const Step& start() override {
        begin_step(step_, seats(), 0);
        for (Seat seat = 0; seat < seats(); ++seat) {
            write(step_.input[seat],
                  Briefing{.seats = static_cast<int>(seats()),
                           .puzzle = position_.puzzle,
                           .rounds = position_.rounds,
                           .turn_ms = static_cast<int>(setup_.turn_limit.count()),
                           .bot_seed = static_cast<int>(Random(setup_.seed, "loop bots", seat).below(1U << 31))});
        }
        ask();
        return step_;
    }

    const Step& advance(std::span<const Reply> replies) override {
        begin_step(step_, seats(), ++position_.round);
        for (const Reply& reply : replies) accept(reply);
        if (is_over()) {
            finish();
        } else {
            ask();
        }
        return step_;
    }

    std::optional<std::string_view> objection(std::string_view answer) const override {
        if (split_answer(answer, answer_verb)) return std::nullopt;
        return "the answer must be one line that starts with WALLS";
    }

    nlohmann::json frame() const override { return frame_of(position_); }
    std::string draw(bool colour) const override { return drawing_of(position_, setup_.names, colour); }

private:
    std::size_t seats() const { return position_.sheets.size(); }

    void ask() {
        for (Seat seat = 0; seat < seats(); ++seat) {
            const Sheet& sheet = position_.sheets[seat];
            if (sheet.has_forfeited) continue;
            write(step_.input[seat], Prompt{position_.round + 1, sheet.flaws.errors, sheet.ignored});
            step_.asks.push_back({seat});
        }
    }

    void accept(const Reply& reply) {
        Sheet& sheet = position_.sheets[reply.seat];
        ++sheet.rounds;
        if (reply.status != Status::ok) {
            narrator_.forfeit(reply);
            sheet.has_forfeited = true;
            return;
        }
        Attempt attempt = parse_attempt(reply.text, position_.puzzle.grid).value();
        narrator_.note(reply.seat, attempt.note);
        sheet.ignored = attempt.ignored;
        if (sheet.ignored > 0 && narrator_.is_on()) {
            narrator_.rejected(reply.seat, fmt::format("ignored words that name no edge: {}", sheet.ignored));
        }
        redraw(sheet, std::move(attempt.walls));
        keep_best(reply.seat);
    }

    void redraw(Sheet& sheet, Walls walls) const {
        if (walls == sheet.walls) return;
        for (std::size_t edge = 0; edge < walls.size(); ++edge) sheet.moves += walls[edge] != sheet.walls[edge];
        sheet.walls = std::move(walls);
        sheet.flaws = find_flaws(position_.puzzle, sheet.walls);
    }

    void keep_best(Seat seat) {
        Sheet& sheet = position_.sheets[seat];
        const int errors = sheet.flaws.errors.total();
        if (sheet.best_round > 0 && errors >= sheet.fewest_errors) return;
        sheet.fewest_errors = errors;
        sheet.best_round = position_.round;
        if (errors == 0) {
            narrator_.play(seat, "solves the puzzle");
        } else if (narrator_.is_on()) {
            narrator_.play(seat, "has {} error{}: {}", errors, errors == 1 ? "" : "s", list_errors(sheet.flaws.errors));
        }
    }

    bool is_over() const {
        const auto& sheets = position_.sheets;
        return position_.round == position_.rounds || std::ranges::count(sheets, 0, &Sheet::fewest_errors) > 0 ||
               std::ranges::all_of(sheets, &Sheet::has_forfeited);
    }

    void finish() {
        std::vector<std::optional<std::pair<int, int>>> merits;
        for (const Sheet& sheet : position_.sheets) {
            step_.outcome.push_back({.score = -sheet.fewest_errors, .turns = sheet.rounds, .moves = sheet.moves});
            merits.emplace_back();
            if (!sheet.has_forfeited) merits.back() = {-sheet.fewest_errors, -sheet.best_round};
        }
        assign_ranks(step_.outcome, merits);
        for (Seat seat = 0; seat < seats(); ++seat) {
            write_end(step_.input[seat], step_.outcome[seat].rank, position_.sheets[seat].fewest_errors);
        }
    }

    Setup setup_;
    Position position_;
    Step step_;
    Narrator narrator_;
};

}  // namespace

Puzzle puzzle_for(const Setup& setup) {
    if (setup.map.empty()) {
        return generate_puzzle({whole_option(setup.options, width_option), whole_option(setup.options, height_option)},
                               setup.seed);
    }
    const std::vector<Puzzle> puzzles = parse_puzzles(setup.map);
    return puzzles[Random(setup.seed, "loop choice").below(puzzles.size())];
}

GameType game_type() {
    return {
        .name = "loop",
        .summary = "Slitherlink as a race: build the one closed loop that fits the clues",
        .port = 3336,
        .seat_counts = {1, 2, 3, 4, 5, 6, 7, 8},
        .turn_limit = std::chrono::seconds(1),
        .startup_allowance = std::chrono::seconds(5),
        .uses_maps = true,
        .hides_information = true,  // A bot that watched the match could copy its rivals' walls.
        .options = {rounds_option, width_option, height_option},
        .house_bots = {"genetic", "deducer"},
        .arena_bots = {"deducer", "genetic"},
        .seats_differ = [](const Setup&) { return false; },
        .create = [](const Setup& setup, Narration narration) -> std::unique_ptr<Game> {
            return std::make_unique<LoopGame>(setup, narration);
        },
    };
}

}  // namespace formic::loop
