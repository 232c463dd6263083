// The input is all that the bots of a match write. It is played in every game.

#include "common/text.hpp"
#include "protocol/line_buffer.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/referee/probes/probe.hpp"

namespace formic {
namespace {

std::vector<std::string> lines_of(std::string_view bytes, std::size_t piece_size) {
    LineBuffer buffer;
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < bytes.size(); at += piece_size) {
        buffer.append(bytes.substr(at, piece_size));
        while (const auto line = buffer.take_line()) lines.emplace_back(*line);
    }
    return lines;
}

// A bot that runs out of lines before its answer is whole has crashed.
Reply take_reply(std::span<const std::string>& lines, const Ask& ask) {
    std::string text;
    for (std::size_t count = 1; count <= lines.size(); ++count) {
        const std::string& line = lines[count - 1];
        text.append(count > 1 ? "\n" : "").append(line);
        if (ask.closing_line.empty() ? count == ask.lines : equals_ignoring_case(line, ask.closing_line)) {
            lines = lines.subspan(count);
            return {ask.seat, Status::ok, text};
        }
    }
    return {ask.seat, Status::crash, "exited"};
}

void expect_harmless_log(const Game& /*game*/, const Step& step) {
    for (const Event& event : step.events) expect(printable(event.text) == event.text);
}

}  // namespace

void fuzz(std::string_view input) {
    const std::vector<std::string> lines = lines_of(input, input.size());
    expect(lines == lines_of(input, 1 + input.size() % 7));
    for (const GameType& game : all_games()) {
        const std::size_t seats = game.seat_counts[input.size() % game.seat_counts.size()];
        std::span<const std::string> left = lines;
        const auto player = [&](const Ask& ask, std::string_view) { return take_reply(left, ask); };
        play_locally(setup_for(game.name, seats, 1, probe_for(game.name).short_match), player, expect_harmless_log,
                     Narration::on);
    }
}

}  // namespace formic
