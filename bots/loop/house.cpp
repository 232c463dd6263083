#include "bots/loop/house.hpp"

#include "bots/loop/deducer.hpp"
#include "bots/loop/genetic.hpp"

namespace formic::loop {
namespace {

// Reads and writes the lines, and hands each match to a new Puzzler.
template <typename Puzzler>
class PuzzlingBot final : public Bot {
public:
    static std::unique_ptr<Bot> create(const BotArguments& /*arguments*/) { return std::make_unique<PuzzlingBot>(); }

    void hear(std::string_view line, std::string& answer) override {
        if (!read_line(line, briefing_, prompt_) || briefing_.puzzle.clues.empty()) return;
        const Deadline deadline(std::chrono::milliseconds(briefing_.turn_ms));
        if (prompt_.round == 1 || !puzzler_) puzzler_.emplace(briefing_);
        write(answer, briefing_.puzzle.grid, puzzler_->work_until(deadline));
    }

private:
    Briefing briefing_;
    Prompt prompt_;
    std::optional<Puzzler> puzzler_;
};

}  // namespace

std::span<const HouseBot> house_bots() {
    static constexpr std::array table{
        HouseBot{"genetic", PuzzlingBot<Genetic>::create},
        HouseBot{"deducer", PuzzlingBot<Deducer>::create},
    };
    return table;
}

}  // namespace formic::loop
