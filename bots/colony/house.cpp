#include "bots/colony/house.hpp"

#include "bots/colony/aco.hpp"
#include "bots/colony/forager.hpp"
#include "bots/colony/random_walker.hpp"
#include "bots/colony/strategist.hpp"

namespace formic::colony {
namespace {

template <typename Chief, auto... traits>
std::unique_ptr<Bot> commanded_by(const BotArguments& /*arguments*/) {
    return bot_commanded_by([](const Briefing& briefing) { return std::make_unique<Chief>(briefing, traits...); });
}

}  // namespace

std::span<const HouseBot> house_bots() {
    static constexpr std::array table{
        HouseBot{"random", commanded_by<RandomWalker>},
        HouseBot{"forager", commanded_by<Forager, WayHome::scent>},
        HouseBot{"forager-compass", commanded_by<Forager, WayHome::compass>},
        HouseBot{"forager-blind", commanded_by<Forager, WayHome::luck>},
        HouseBot{"strategist", commanded_by<Strategist>},
        HouseBot{"aco", commanded_by<Aco, Showing::off>},
        HouseBot{"aco-show", commanded_by<Aco, Showing::on>},
    };
    return table;
}

}  // namespace formic::colony
