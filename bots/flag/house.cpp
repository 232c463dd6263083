#include "bots/flag/house.hpp"

#include "bots/flag/breadcrumb.hpp"
#include "bots/flag/cycle_breaker.hpp"
#include "bots/flag/mapper.hpp"
#include "bots/flag/right_turner.hpp"

namespace formic::flag {
namespace {

// Reads and writes the lines, and hands each match to a new Pilot.
template <typename Pilot>
class PilotedBot final : public Bot {
public:
    static std::unique_ptr<Bot> create(const BotArguments& /*arguments*/) { return std::make_unique<PilotedBot>(); }

    void hear(std::string_view line, std::string& answer) override {
        const std::string_view verb = read_line(line, briefing_, view_);
        if (verb == "GAME") pilot_ = {};
        if (verb == "GO") write(answer, pilot_.decide(briefing_, view_));
    }

private:
    Briefing briefing_;
    View view_;
    Pilot pilot_;
};

}  // namespace

std::span<const HouseBot> house_bots() {
    static constexpr std::array table{
        HouseBot{"right-turner", PilotedBot<RightTurner>::create},
        HouseBot{"breadcrumb", PilotedBot<Breadcrumb>::create},
        HouseBot{"cycle-breaker", PilotedBot<CycleBreaker>::create},
        HouseBot{"mapper", PilotedBot<Mapper>::create},
    };
    return table;
}

}  // namespace formic::flag
