#pragma once

#include "referee/game.hpp"

namespace formic {

// A match's inputs. Playing them again gives its frames, its log and all that each seat was sent.
struct Replay {
    Setup setup;
    std::vector<std::vector<Reply>> steps;
};

// A replay's bytes are a header followed by one record per step, so a match in progress can be read as far as it got.
void encode_header(std::string& bytes, const Setup& setup);
void encode_step(std::string& bytes, std::span<const Reply> replies);

// Throws Error on damaged bytes, or a format or rules version from a later formic.
Replay decode_replay(std::string_view bytes);

// The form in which replays are stored.
std::string compress_replay(std::string_view bytes);
std::string decompress_replay(std::string_view compressed);

// Throws Error unless these are the replies that the step asked for.
void require_answered(const Step& step, std::span<const Reply> replies);

// Plays a replay's steps again, with narration.
class Playback {
public:
    explicit Playback(const Setup& setup);

    const Step& step() const { return *step_; }
    const Game& game() const { return *game_; }

    // Throws Error if these are not the replies that the game asked for.
    void advance(std::span<const Reply> replies);

private:
    std::unique_ptr<Game> game_;
    const Step* step_;
};

}  // namespace formic
