#include "server/submit/builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/files.hpp"
#include "common/text.hpp"
#include "protocol/handshake.hpp"
#include "server/process/task.hpp"
#include "server/submit/archive.hpp"
#include "server/submit/cache_entry.hpp"
#include "server/submit/detect.hpp"
#include "server/submit/recipe.hpp"

namespace formic {
namespace {

constexpr ResourceLimits build_resources{.memory_mb = 2048, .scratch_mb = 1024, .tasks = 512};
constexpr std::chrono::minutes build_time_limit{5};
constexpr FileLimits built_limits{.count = 20'000, .megabytes = 256};

// A build has no folder of the host's to write to. It works on a copy, and sends that back with links resolved.
// Its commands arrive in a variable, which spares them a round of quoting.
constexpr const char* build_script = R"(set -e
cp -R --preserve=mode,timestamps /bot /tmp/bot
cd /tmp/bot
sh -ec "$FORMIC_BUILD" >&2
find . -xtype l -delete
exec tar -c --dereference --hard-dereference .)";

// What goes wrong in `step` is the doing of the bot's files.
template <typename Step>
auto blaming_the_bot(Step step, std::string_view log = "") {
    try {
        return step();
    } catch (const Error& error) {
        throw BuildError("{}{}{}", error.what(), log.empty() ? "" : "\n", log);
    }
}

CacheEntry source_entry(const std::filesystem::path& data_folder, const SourceBot& bot) {
    return {data_folder, "sources", bot.hash};
}

std::string build_key(const SourceBot& bot, const Recipe& recipe, const Languages& languages) {
    FileSet inputs{{"source", bot.hash}, {"script", build_script}, {"build", recipe.build}, {"run", recipe.run}};
    for (const auto& toolchain : languages.toolchains) inputs["toolchains"] += toolchain.string() + '\n';
    for (const auto& setting : languages.environment) inputs["environment"] += setting + '\n';
    return content_hash(inputs);
}

FileSet unpack_build(std::string_view tar) {
    const ArchiveBundle archive(tar);
    FileSet files = archive.read(archive.list(), built_limits);
    if (files.empty()) throw Error("the build left no files");
    return files;
}

// A cache entry's content: the built files under "bot", the log, and the command that starts them.
FileSet run_build(Program tools, const Source& source, const Recipe& recipe, const Languages& languages,
                  const TaskWatcher& watcher) {
    tools.command = build_script;
    tools.environment.push_back("FORMIC_BUILD=" + recipe.build);
    const TaskResult result =
        run_task({tools, build_resources, build_time_limit, built_limits.megabytes * megabyte, watcher});
    const std::string log = printable(trim(result.errors));
    return blaming_the_bot(
        [&] {
            if (result.output.size() > built_limits.megabytes * megabyte) {
                throw Error("the build left over {} MB of files", built_limits.megabytes);
            }
            if (!result.failure.empty()) throw Error("the build {}", result.failure);
            FileSet built = unpack_build(result.output);
            FileSet entry{{"log", log}, {"run", recipe.run}};
            if (recipe.run.empty()) entry["run"] = shell_path(built_program(source.files(), built, languages));
            for (auto& [path, content] : built) entry["bot/" + path] = std::move(content);
            return entry;
        },
        log);
}

Program typed_program(const TypedBot& bot) {
    const bool wants_port = bot.command.find("{port}") != std::string::npos;
    return {.command = bot.command,
            .folder = bot.folder,
            .sandboxed = false,
            .transport = wants_port ? Transport::tcp : Transport::stdio,
            .reuse = bot.reuse};
}

bool ships_as_program(std::string_view name) {
    return is_valid_name(name) && exists(libexec_folder() / fmt::format("../../bin/formic-{}", name));
}

}  // namespace

Builder::Builder(const std::filesystem::path& data_folder) : data_folder_(std::filesystem::absolute(data_folder)) {}

SourceBot Builder::keep(const Source& source) {
    SourceBot bot{source.hash()};
    source_entry(data_folder_, bot).ensure([&](const auto& folder) { install_files(source.files(), folder); });
    return bot;
}

bool Builder::has(const SourceBot& bot) const { return source_entry(data_folder_, bot).is_ready(); }

Source Builder::source(const SourceBot& bot) const {
    const auto folder = source_entry(data_folder_, bot).folder();
    if (!has(bot)) throw Error("a bot's source is missing from {}", folder.string());
    Source source = Source::read_as_kept(folder);
    if (source.hash() != bot.hash) throw Error("{} was changed; remove it and enter the bot again", folder.string());
    return source;
}

Build Builder::build(const SourceBot& bot, const std::function<void(std::string_view)>& on_start,
                     const TaskWatcher& watcher) {
    const Languages languages = load_languages(data_folder_);
    const Source kept = source(bot);
    const Recipe recipe = blaming_the_bot([&] { return recipe_for(kept.files(), languages); });
    Build build{.program = {.command = recipe.run,
                            .folder = source_entry(data_folder_, bot).folder(),
                            .toolchains = languages.toolchains,
                            .environment = languages.environment},
                .language = recipe.language};
    if (!recipe.build.empty()) {
        const CacheEntry entry(data_folder_, "builds", build_key(bot, recipe, languages));
        entry.ensure([&](const auto& folder) {
            if (on_start) on_start(recipe.language);
            install_files(run_build(build.program, kept, recipe, languages, watcher), folder);
        });
        build.program.folder = entry.folder() / "bot";
        build.program.command = read_file(entry.folder() / "run", source_limits.megabytes * megabyte);
        build.log = read_file(entry.folder() / "log", megabyte);
    }
    build.program.transport = recipe.transport;
    build.program.reuse = recipe.reuse;
    return build;
}

void Builder::discard_build(const SourceBot& bot) {
    const Languages languages = load_languages(data_folder_);
    const Recipe recipe = recipe_for(source(bot).files(), languages);
    CacheEntry(data_folder_, "builds", build_key(bot, recipe, languages)).discard();
}

Program Builder::program(const BotOrigin& origin, const GameType& game) {
    if (const auto* house = std::get_if<HouseBot>(&origin)) return house_program(*house, game);
    if (const auto* typed = std::get_if<TypedBot>(&origin)) return typed_program(*typed);
    return build(std::get<SourceBot>(origin)).program;
}

std::size_t builds_at_once(std::size_t jobs) { return std::max<std::size_t>(2, jobs / 4); }

bool is_house_bot(std::string_view name, const GameType& game) {
    return std::ranges::any_of(game.house_bots, [&](std::string_view known) {
        if (!known.ends_with("-N")) return name == known;
        known.remove_suffix(1);
        return name.starts_with(known) && parse_number<std::uint16_t>(name.substr(known.size()));
    });
}

Program house_program(const HouseBot& bot, const GameType& game) {
    if (game.house_bots.empty()) throw UsageError("this game has no house bots");
    if (ships_as_program(bot.name)) {
        throw UsageError(
            "{0} needs the network, which house bots do not have. It is the program formic-{0}, beside formic: see its "
            "--help, and name it as a typed command, '{0}=formic-{0} OPTIONS', or run it through formic connect",
            bot.name);
    }
    if (!is_house_bot(bot.name, game)) {
        throw UsageError("{} has no house bot '{}'; the choices are {}", game.name, bot.name,
                         fmt::join(game.house_bots, ", "));
    }
    return {
        .command = fmt::format("./{} {}", game.name, bot.name), .folder = libexec_folder() / "house", .reuse = true};
}

}  // namespace formic
