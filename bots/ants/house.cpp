#include "bots/ants/house.hpp"

#include "bots/ants/raider.hpp"
#include "bots/ants/wanderer.hpp"
#include "protocol/words.hpp"

namespace formic::ants {
namespace {

// Reads and writes the lines, and starts on a new strategy for each match.
template <typename Strategy>
class StrategyBot final : public Bot {
public:
    void hear(std::string_view line, std::string& answer) override {
        const Listener::Prompt prompt = listener_.hear(line);
        if (prompt == Listener::Prompt::none) return;
        if (prompt == Listener::Prompt::ready) {
            strategy_.emplace(listener_.briefing());
        } else if (strategy_) {
            for (const Order& order : strategy_->command(listener_.view())) write(answer, order);
        }
        append_line(answer, closing_line);
    }

private:
    Listener listener_;
    std::optional<Strategy> strategy_;
};

template <typename Strategy>
std::unique_ptr<Bot> following(const BotArguments& /*arguments*/) {
    return std::make_unique<StrategyBot<Strategy>>();
}

}  // namespace

std::span<const HouseBot> house_bots() {
    static constexpr std::array table{
        HouseBot{"random", following<Wanderer>},
        HouseBot{"raider", following<Raider>},
    };
    return table;
}

}  // namespace formic::ants
