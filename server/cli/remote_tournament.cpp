#include "server/cli/remote_tournament.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/files.hpp"
#include "common/text.hpp"
#include "referee/games.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/cli/tournament_output.hpp"
#include "server/cli/vigil.hpp"
#include "server/contest/refusal.hpp"
#include "server/http/remote_results.hpp"
#include "server/submit/bot_argument.hpp"

namespace formic {
namespace {

constexpr std::chrono::milliseconds first_poll_pause{2};
constexpr std::chrono::milliseconds longest_poll_pause{200};

std::unique_ptr<ApiClient> connect_as_organiser(const ServerOption& server) {
    if (!server.token().empty()) return server.connect();
    throw Error("this needs the organiser's token: give it with --token or $FORMIC_TOKEN");
}

// Returns the bot as an order names it.
std::string upload_bot(ApiClient& server, const std::string& argument, const GameType& game) {
    if (parse_arena_argument(argument)) return argument;
    const TemporaryFolder shelf;
    Builder builder(shelf.path());
    const auto [name, origin] = parse_bot_argument(argument, game, builder);
    if (std::holds_alternative<HouseBot>(origin)) return argument;
    if (std::holds_alternative<TypedBot>(origin)) {
        throw UsageError("a server runs no command that comes over the network: give {} as a folder or a file", name);
    }
    fmt::print(stderr, "Uploading {}\n", name);
    try {
        const auto kept = server.upload({{"sources"}}, builder.source(std::get<SourceBot>(origin)).archive());
        return fmt::format("{}=source:{}", name, kept.at("hash").get<std::string>());
    } catch (const Refusal& refusal) {
        if (refusal.cause() != Cause::malformed) throw;
        throw Error("{} does not build: {}", name, refusal.what());
    }
}

nlohmann::json order_json(const std::string& name, const TournamentOrder& order) {
    const Adjustments& changes = order.adjustments;
    const auto& [elo0, elo1, alpha, beta] = order.hypotheses;
    nlohmann::json body{{"name", name},
                        {"game", order.game},
                        {"bots", order.bots},
                        {"format", name_of(order.format)},
                        {"seed", std::to_string(order.seed.value())},
                        {"mirrored", order.mirrored},
                        {"hypotheses", {{"elo0", elo0}, {"elo1", elo1}, {"alpha", alpha}, {"beta", beta}}}};
    // As on the organiser's own machine: the final's maps stay secret until they are asked for.
    if (std::ranges::any_of(order.bots, [](const auto& bot) { return bot.starts_with('@'); })) body["maps"] = "arena";
    if (order.games > 0) body["games"] = order.games;
    if (changes.seats) body["seats"] = *changes.seats;
    if (changes.turn_ms) body["turn_ms"] = *changes.turn_ms;
    if (changes.startup_ms) body["startup_ms"] = *changes.startup_ms;
    if (changes.memory_mb) body["memory_mb"] = *changes.memory_mb;
    for (const auto& [option, value] : changes.options) body["options"][option] = value;
    for (const MapFile& map : changes.maps) body["map_files"][map.name] = map.text;
    return body;
}

// Follows a tournament on a server, through restarts of that server.
class RemoteRun {
public:
    RemoteRun(ApiClient& server, std::string name) : server_(server), name_(std::move(name)) { refresh(); }

    const Bulletin& bulletin() const { return bulletin_; }

    void wait_for_end() {
        Vigil vigil;
        ProgressBar bar(bulletin_.progress);
        for (auto pause = first_poll_pause; !bulletin_.progress.ended;
             pause = std::min(pause + first_poll_pause, longest_poll_pause)) {
            if (vigil.wait(pause) == Vigil::Wake::interrupted) return leave();
            try {
                refresh();
                say_once(has_capacity_ ? "" : "The server has no worker just now; waiting for one.");
                bar.show(bulletin_.progress);
            } catch (const ServerAway& error) {
                say_once(fmt::format("Waiting for the server ({}).", printable(error.what())));
            }
        }
    }

private:
    void refresh() {
        const nlohmann::json object = server_.get({{"tournaments", name_, "progress"}});
        bulletin_ = read_bulletin(object);
        has_capacity_ = object.at("jobs") != 0 || bulletin_.progress.ended;
    }

    void leave() {
        server_.post({{"tournaments", name_, "stop"}}, nlohmann::json::object());
        bulletin_.progress.failure = "interrupted";
    }

    void say_once(const std::string& news) {
        if (std::exchange(said_, news) != news && !news.empty()) fmt::print(stderr, "{}\n", news);
    }

    ApiClient& server_;
    const std::string name_;
    Bulletin bulletin_;
    bool has_capacity_ = true;
    std::string said_;
};

void follow_to_end(std::unique_ptr<ApiClient> server, const std::string& name, Format format) {
    RemoteRun run(*server, name);
    announce_tournament(run.bulletin());
    run.wait_for_end();
    const std::string place = " --server " + server->server_url();
    print_outcome(run.bulletin(), *remote_results(std::move(server)), format, place);
}

}  // namespace

void run_on_server(const ServerOption& server, const std::string& name, TournamentOrder order, Format format) {
    auto client = connect_as_organiser(server);
    for (std::string& bot : order.bots) bot = upload_bot(*client, bot, find_game(order.game));
    std::string chosen;
    try {
        chosen = client->post({{"tournaments"}}, order_json(name, order)).at("name");
    } catch (const Refusal& refusal) {
        if (refusal.cause() != Cause::malformed) throw;
        throw UsageError("{}", refusal.what());
    }
    follow_to_end(std::move(client), chosen, format);
}

void resume_on_server(const ServerOption& server, const std::string& name, Format format) {
    if (name.empty()) throw UsageError("name the tournament: `formic tournaments --server URL` lists them");
    auto client = connect_as_organiser(server);
    client->post({{"tournaments", name, "resume"}}, nlohmann::json::object());
    follow_to_end(std::move(client), name, format);
}

}  // namespace formic
