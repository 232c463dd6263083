#pragma once

#include <string>

#include "protocol/line_buffer.hpp"
#include "referee/game.hpp"

namespace formic {

// Gathers one answer from a bot's lines, and tells a flood from an answer.
class AnswerReader {
public:
    static constexpr std::size_t max_answer_bytes = 256 * 1024;

    // How far a bot may answer ahead of being asked.
    static constexpr std::size_t max_surplus_bytes = 4 * 1024;

    enum class Progress { incomplete, complete, too_long, too_far_ahead };

    void begin(const Ask& ask);
    Progress read(LineBuffer& lines);

    const std::string& answer() const { return answer_; }

private:
    void add(std::string_view line);

    Ask ask_;
    std::string answer_;
    std::size_t line_count_ = 0;
    std::size_t byte_count_ = 0;
    bool complete_ = false;
};

}  // namespace formic
