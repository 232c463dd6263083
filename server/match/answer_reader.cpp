#include "server/match/answer_reader.hpp"

#include "common/text.hpp"

namespace formic {

void AnswerReader::begin(const Ask& ask) {
    ask_ = ask;
    answer_.clear();
    line_count_ = 0;
    byte_count_ = 0;
    complete_ = false;
}

AnswerReader::Progress AnswerReader::read(LineBuffer& lines) {
    const std::size_t available = lines.unread().size();
    while (!complete_) {
        const auto line = lines.take_line();
        if (!line) break;
        add(*line);
    }
    const std::size_t left = lines.unread().size();
    byte_count_ += available - left;
    if (byte_count_ + (complete_ ? 0 : left) > max_answer_bytes) return Progress::too_long;
    if (!complete_) return Progress::incomplete;
    return left > max_surplus_bytes ? Progress::too_far_ahead : Progress::complete;
}

void AnswerReader::add(std::string_view line) {
    if (line_count_++ > 0) answer_ += '\n';
    answer_ += line;
    complete_ = ask_.closing_line.empty() ? line_count_ >= ask_.lines : equals_ignoring_case(line, ask_.closing_line);
}

}  // namespace formic
