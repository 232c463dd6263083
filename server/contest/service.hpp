#pragma once

#include "db/claim.hpp"
#include "server/contest/human_seats.hpp"
#include "server/contest/sparring.hpp"
#include "server/contest/submissions.hpp"
#include "server/contest/tournaments.hpp"

namespace formic {

// A running contest server, short of its HTTP side. The next one on the same data folder carries on where it stopped.
class Service {
public:
    // Throws Error, also if a server is using the folder. The engine must outlive it.
    Service(Config config, const std::filesystem::path& data_folder, Engine& engine);

    const Config& config() const { return config_; }
    const Facilities& facilities() const { return facilities_; }
    const Arenas& arenas() const { return arenas_.all; }
    std::optional<std::uint16_t> port_of(const Arena& arena) const;

    Submissions& submissions() { return submissions_; }
    Sparring& sparring() { return sparring_; }
    HumanSeats& human_seats() { return human_seats_; }
    Tournaments& tournaments() { return tournaments_; }

private:
    // Closes the ladders even if start-up fails half-way.
    struct OpenArenas {
        ~OpenArenas();
        Arenas all;
    };

    const Arenas& open_arenas();
    void catch_up();

    // Each may use those before it, and is destroyed before them.
    Config config_;
    DatabasePool databases_;
    db::Claim sole_server_;
    Builder builder_;
    Facilities facilities_;
    OpenArenas arenas_;
    Tournaments tournaments_;
    Submissions submissions_;
    Sparring sparring_;
    HumanSeats human_seats_;
    Lobby lobby_;
    std::map<std::string, std::uint16_t> ports_;
    std::jthread caretaker_;
};

}  // namespace formic
