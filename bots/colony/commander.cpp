#include "bots/colony/commander.hpp"

namespace formic::colony {
namespace {

class CommandedBot final : public Bot {
public:
    explicit CommandedBot(Appointment appoint) : appoint_(std::move(appoint)) {}

    void hear(std::string_view line, std::string& answer) override {
        if (!read_line(line, briefing_, view_)) return;
        if (view_.round == 1 || !commander_) commander_ = appoint_(briefing_);
        orders_.steps.assign(view_.ants.size(), std::nullopt);
        orders_.note.clear();
        orders_.overlay.reset();
        commander_->command(view_, orders_);
        write(answer, orders_);
    }

private:
    Appointment appoint_;
    std::unique_ptr<Commander> commander_;
    Briefing briefing_;
    View view_;
    Orders orders_;
};

}  // namespace

std::unique_ptr<Bot> bot_commanded_by(Appointment appoint) {
    return std::make_unique<CommandedBot>(std::move(appoint));
}

}  // namespace formic::colony
