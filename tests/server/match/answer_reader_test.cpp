#include "server/match/answer_reader.hpp"

#include <doctest/doctest.h>

namespace formic {
namespace {

using Reading = AnswerReader::Progress;

struct ReaderFixture {
    Reading feed(std::string_view bytes) {
        lines.append(bytes);
        return reader.read(lines);
    }

    LineBuffer lines;
    AnswerReader reader;
};

}  // namespace

TEST_CASE_FIXTURE(ReaderFixture, "an answer is one line, and the next is kept for the next prompt") {
    reader.begin({});
    CHECK(feed("RO") == Reading::incomplete);
    CHECK(feed("LL\r\nSAVE\n") == Reading::complete);
    CHECK(reader.answer() == "ROLL");
    reader.begin({});
    CHECK(feed("") == Reading::complete);
    CHECK(reader.answer() == "SAVE");
}

TEST_CASE_FIXTURE(ReaderFixture, "an answer can be a number of lines, or run to a closing line") {
    reader.begin({.lines = 2});
    CHECK(feed("a\n") == Reading::incomplete);
    CHECK(feed("b\n") == Reading::complete);
    CHECK(reader.answer() == "a\nb");
    reader.begin({.closing_line = "go"});
    CHECK(feed("c\nd\n") == Reading::incomplete);
    CHECK(feed("GO\n") == Reading::complete);
    CHECK(reader.answer() == "c\nd\nGO");
}

TEST_CASE_FIXTURE(ReaderFixture, "a verbatim answer loses only its carriage returns") {
    reader.begin({.lines = 3, .verbatim = true});
    CHECK(feed("\r\n a\rb \n") == Reading::incomplete);
    CHECK(feed("\nnext\n") == Reading::complete);
    CHECK(reader.answer() == "\n ab \n");
}

TEST_CASE_FIXTURE(ReaderFixture, "an answer can run to a kind of line, and take in marked lines of stderr") {
    reader.begin({.closes = [](std::string_view line) { return line.ends_with('.'); }, .aside_prefix = "!"});
    CHECK(feed("a\nb.\nc\n") == Reading::complete);
    reader.add_asides("noise\n! x\n!y\n ! z\n");
    CHECK(reader.answer() == "! x\na\nb.");
}

TEST_CASE_FIXTURE(ReaderFixture, "floods") {
    reader.begin({});
    SUBCASE("a line without end") {
        CHECK(feed(std::string(AnswerReader::max_answer_bytes, 'x')) == Reading::incomplete);
        CHECK(feed("x") == Reading::too_long);
    }
    SUBCASE("empty lines without end") {
        CHECK(feed(std::string(AnswerReader::max_answer_bytes, '\n')) == Reading::incomplete);
        CHECK(feed("\n") == Reading::too_long);
    }
    SUBCASE("answers that nobody asked for") {
        CHECK(feed("ROLL\n" + std::string(AnswerReader::max_surplus_bytes, 'x')) == Reading::complete);
        CHECK(feed("x") == Reading::too_far_ahead);
    }
}

}  // namespace formic
