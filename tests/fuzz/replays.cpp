// The input is a replay, compressed or not. It must be refused cleanly, or play back.

#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/referee/local_match.hpp"

namespace formic {

void fuzz(std::string_view input) {
    constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";
    try {
        const std::string bytes = input.starts_with(zstd_magic) ? decompress_replay(input) : std::string(input);
        play_back(bytes, [&](const Game& game, const Step& step) {
            if (step.is_last()) expect(game.frame().contains("scores") && !game.draw(true).empty());
        });
    } catch (const Error& error) {
        expect(printable(error.what()) == error.what());
    }
}

}  // namespace formic
