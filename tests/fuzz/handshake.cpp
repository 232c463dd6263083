// The input is what a peer sends on a new connection.

#include "protocol/handshake.hpp"

#include "common/text.hpp"
#include "protocol/line_buffer.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace formic {

void fuzz(std::string_view input) {
    LineBuffer buffer;
    buffer.append(input);
    while (const auto line = buffer.take_line()) {
        const auto reason = parse_deny(*line);
        const auto credentials = parse_auth(*line);
        expect(int{is_hello(*line)} + int{reason.has_value()} + int{credentials.has_value()} <= 1);
        if (reason) expect(parse_deny(deny_line(*reason)) == reason);
        if (!credentials || !is_valid_name(credentials->name)) continue;
        expect(printable(credentials->name) == credentials->name);
        const auto again = parse_auth(auth_line(*credentials));
        expect(again && again->name == credentials->name && again->token == credentials->token);
    }
}

}  // namespace formic
