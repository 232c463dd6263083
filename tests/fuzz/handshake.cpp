// The input is what a peer sends on a new connection. It is read in every game's dialect.

#include "common/text.hpp"
#include "protocol/line_buffer.hpp"
#include "referee/games.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace formic {
namespace {

void read_in(const Dialect& dialect, std::string_view line) {
    const auto reason = dialect.parse_refusal(line);
    const auto credentials = dialect.parse_login(line);
    expect(!credentials || (!reason && !dialect.may_begin_with(line)));
    if (reason) expect(dialect.parse_refusal(dialect.refusal_lines(*reason)).value_or(*reason) == reason);
    if (!credentials || !is_valid_name(credentials->name)) return;
    expect(printable(credentials->name) == credentials->name);
    const auto again = dialect.parse_login(dialect.login_line(*credentials));
    expect(again && again->name == credentials->name && again->token == credentials->token);
}

}  // namespace

void fuzz(std::string_view input) {
    LineBuffer buffer;
    buffer.append(input);
    while (const auto line = buffer.take_line()) {
        for (const GameType& game : all_games()) read_in(game.dialect, *line);
    }
}

}  // namespace formic
