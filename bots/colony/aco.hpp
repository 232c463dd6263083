#pragma once

#include "bots/colony/commander.hpp"
#include "bots/colony/trail.hpp"

namespace formic::colony {

// Whether a bot draws its routes and pheromone for spectators, which makes a replay several times as large.
enum class Showing { off, on };

// Gives each ant an errand, and leaves the way there to ant-colony optimisation: see Trail and VirtualAnt. The real
// ants only follow the routes that the virtual ones find.
class Aco final : public Commander {
public:
    Aco(const Briefing& briefing, Showing showing);

    void command(const View& view, Orders& orders) override;

private:
    enum class Errand { none, scout, fetch, carry };

    struct Worker {
        Cell cell;
        Errand errand = Errand::none;
        Trail trail;
        int delay = 0;        // Rounds in a row in which it got no further along its route.
        int roams_until = 0;  // Up to this round it takes no errand, and steps at random.
    };

    void review_errand(Worker& worker, const SeenAnt& ant);
    void assign_fetchers();
    std::vector<Cell> unclaimed_fruit() const;
    Cell place_to_scout(Cell from);
    void begin(Worker& worker, Errand errand, Cell goal);

    void aim_trail(Worker& worker);
    void search_routes(std::string& note);
    void give_up(Worker& worker, std::string& note);
    void shorten_routes();
    bool has_time() const { return virtual_ant_.steps_taken() < step_allowance_; }

    std::optional<Direction> step_of(Worker& worker);
    std::optional<int> steps_left(const Worker& worker, Cell from) const;
    Overlay overlay() const;

    Briefing briefing_;
    Showing showing_;
    Luck luck_;
    Chart chart_;
    VirtualAnt virtual_ant_;
    Grid<int> shunned_until_;  // The last round in which this cell is no goal, since no way there was found.
    Grid<int> reserved_;       // The last round in which one of our ants was sent onto this cell.
    std::vector<Worker> workers_;
    std::int64_t step_allowance_ = 0;
    int round_ = 0;
};

}  // namespace formic::colony
