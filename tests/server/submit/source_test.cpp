#include "server/submit/source.hpp"

#include <array>
#include <thread>

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "common/files.hpp"
#include "server/submit/archive.hpp"
#include "server/submit/bot_argument.hpp"

namespace formic {
namespace {

Source source_of(const FileSet& files) { return Source::unpack("bot.zip", write_zip(files)); }

rc::Gen<FileSet> messy_files() {
    using Words = std::vector<std::string>;
    const auto joined = [](const Words& words) {
        std::string text;
        for (const std::string& word : words) text += word;
        return text;
    };
    const auto folder = rc::gen::elementOf(Words{"", "a/", "a/b/", "é ü/", "target/", ".git/", "node_modules/"});
    const auto name =
        rc::gen::elementOf(Words{"x.py", "data", "Cargo.toml", "package.json", "CACHEDIR.TAG", "._x", "Makefile"});
    const auto piece = rc::gen::elementOf(Words{"\r", "\n", "\xEF\xBB\xBF", "#!", "{}", std::string(1, '\0')});
    return rc::gen::container<FileSet>(rc::gen::apply(std::plus<>(), folder, name),
                                       rc::gen::map(rc::gen::container<Words>(piece), joined));
}

TEST_CASE("a source's archive unpacks to the same source") {
    CHECK(rc::check([] {
        FileSet files = *rc::gen::resize(8, messy_files());
        files[*rc::gen::element<std::string>("bot.py", "a/bot.py")] = "pass";
        files.erase("a/CACHEDIR.TAG");
        const Source source = source_of(files);
        RC_ASSERT(Source::unpack("again.zip", source.archive()).hash() == source.hash());
    }));
}

TEST_CASE("a damaged archive is refused or read, and never crashes") {
    const std::string zip = write_zip({{"bot.py", "print(1)"}, {"lib/a.py", std::string(500, 'a')}});
    CHECK(rc::check([&] {
        std::string damaged = zip;
        damaged[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, zip.size()))] = *rc::gen::arbitrary<char>();
        try {
            RC_ASSERT(!Source::unpack("bot.zip", damaged).files().empty());
        } catch (const Error& error) {
            RC_ASSERT(std::string_view(error.what()).starts_with("cannot take bot.zip: "));
        }
    }));
}

TEST_CASE("the hash tells where a name ends and its content begins") {
    CHECK(content_hash({{"ab", "c"}}) != content_hash({{"a", "bc"}}));
    CHECK(content_hash({{"a", "x"}, {"b", ""}}) != content_hash({{"a", ""}, {"b", "x"}}));
}

TEST_CASE("only code has its line ends changed") {
    const std::string windows =
        "\xEF\xBB\xBF"
        "a\r\nb\r\n";
    const std::string binary("#!\r\n\0", 5);
    const Source source =
        source_of({{"a.py", windows}, {"start", "#!/bin/sh\r\n"}, {"weights.txt", windows}, {"packed.sh", binary}});
    CHECK(source.files() ==
          FileSet{{"a.py", "a\nb\n"}, {"start", "#!/bin/sh\n"}, {"weights.txt", windows}, {"packed.sh", binary}});
}

TEST_CASE("node_modules is kept only for a bot that depends on packages") {
    const auto kept = [](const std::string& manifest) {
        const Source source = source_of({{"bot.js", ""}, {"package.json", manifest}, {"node_modules/a/a.js", ""}});
        return source.files().contains("node_modules/a/a.js");
    };
    CHECK(kept(R"({"dependencies": {"a": "1"}})"));
    CHECK_FALSE(kept(R"({"devDependencies": {"a": "1"}})"));
}

TEST_CASE("threads that keep one source at once all find it whole") {
    const TemporaryFolder data;
    const Source source = source_of({{"bot.py", "pass"}, {"lib/a.py", "pass"}});
    std::array<FileSet, 4> seen;
    {
        std::vector<std::jthread> threads;
        threads.reserve(seen.size());
        for (FileSet& files : seen) {
            threads.emplace_back([&] {
                Builder builder(data.path());
                files = builder.source(builder.keep(source)).files();
            });
        }
    }
    for (const FileSet& files : seen) CHECK(files == source.files());
}

TEST_CASE("a hash from elsewhere cannot name a path") {
    const TemporaryFolder data;
    CHECK_THROWS_AS(Builder(data.path()).has({"../../etc"}), Error);
}

TEST_CASE("an origin survives being stored") {
    for (const BotOrigin& origin :
         std::vector<BotOrigin>{HouseBot{"hold-17"}, TypedBot{"./a 'é'", "/my bots", true}, SourceBot{"00ff"}}) {
        CHECK(decode_origin(encode_origin(origin)) == origin);
    }
    CHECK_THROWS_AS(decode_origin(R"({"house": 1})"), Error);
}

TEST_CASE("a bot is named after its file or folder") {
    CHECK(bot_name_for("bots/My Bot (2).tar.gz") == "My-Bot-2");
    CHECK(bot_name_for("v1.2.py") == "v1.2");
    CHECK(bot_name_for("機器人.py") == "bot");
    CHECK(bot_name_for(std::string(50, 'a')) == std::string(32, 'a'));
}

}  // namespace
}  // namespace formic
