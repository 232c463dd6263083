#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "protocol/colony_geometry.hpp"
#include "tests/referee/probes/probe.hpp"

namespace formic {
namespace {

// It sometimes orders one ant too many.
std::string random_move(std::string_view input, Random& random) {
    const auto ants = std::ranges::count_if(split_lines(input), [](auto line) { return line.starts_with("ANT "); });
    std::string move = "MOVE";
    for (int number = 0; number <= ants; ++number) {
        if (random.below(8) != 0) move += fmt::format(" {}:{}", number, colony::direction_names[random.below(8)]);
    }
    return random.below(4) == 0 ? move + " # a note" : move;
}

// What a seat should be told, worked out from a frame in the plainest way, with none of the referee's code.
class ExpectedSight {
public:
    ExpectedSight(const nlohmann::json& frame, Seat seat)
        : frame_(frame), seat_(seat), width_(frame["width"]), vision_(frame["vision"]), ants_(frame["ants"][seat]) {
        for (Seat owner = 0; owner < frame["scores"].size(); ++owner) add_colony(owner);
        for (const int cell : frame["fruit"]) add(3, "FRUIT", cell, "");
        for (const int cell : frame["water"]) add(4, "WATER", cell, "");
    }

    std::string text() const {
        std::string text;
        for (std::size_t number = 0; number < ants_.size(); ++number) {
            const auto [y, x] = seen_as(ants_[number]);
            text += fmt::format("ANT {} {} {} {:d}\n", number, x, y, is_carrying(seat_, number));
        }
        for (const auto& [order, line] : lines_) text += line;
        return text + "GO\n";
    }

private:
    std::pair<int, int> seen_as(int cell) const {
        const bool turned = frame_["scores"].size() == 2 && seat_ == 1;
        const int x = cell % width_;
        const int y = cell / width_;
        return {turned || seat_ >= 2 ? frame_["height"].get<int>() - 1 - y : y, seat_ % 2 == 1 ? width_ - 1 - x : x};
    }

    bool is_carrying(Seat owner, std::size_t number) const {
        return frame_["carriers"][owner].get<std::set<std::size_t>>().contains(number);
    }

    void add_colony(Seat owner) {
        const std::vector<int> scent = frame_["scent"][owner];
        for (std::size_t at = 0; at < scent.size(); at += 2) {
            add(5, "SCENT", scent[at], fmt::format(" {} {}", owner ^ seat_, scent[at + 1]));
        }
        if (owner == seat_) return;
        for (std::size_t number = 0; const int cell : frame_["ants"][owner]) {
            add(1, "RIVAL", cell, fmt::format(" {} {:d}", owner ^ seat_, is_carrying(owner, number++)));
        }
        for (const int cell : frame_["nests"][owner]) add(2, "RIVAL_NEST", cell, fmt::format(" {}", owner ^ seat_));
    }

    void add(int group, std::string_view verb, int cell, std::string_view rest) {
        const auto sees = [&](int ant) {
            return std::abs(ant % width_ - cell % width_) <= vision_ &&
                   std::abs(ant / width_ - cell / width_) <= vision_;
        };
        const auto [y, x] = seen_as(cell);
        if (std::ranges::any_of(ants_, sees)) lines_[{group, y, x}] = fmt::format("{} {} {}{}\n", verb, x, y, rest);
    }

    const nlohmann::json& frame_;
    Seat seat_;
    int width_;
    int vision_;
    std::vector<int> ants_;
    std::map<std::array<int, 3>, std::string> lines_;
};

bool tells_exactly_what_ants_see(const nlohmann::json& frame, Seat seat, std::string_view input) {
    const std::set<std::string_view> open_verbs{"GAME", "OPTION", "NEST", "ROUND", "BLOCKED", "END"};
    std::string sight;
    for (const std::string_view line : split_lines(input)) {
        if (!open_verbs.contains(line.substr(0, line.find(' ')))) sight.append(line).append("\n");
    }
    return sight == (input.starts_with("END ") ? "" : ExpectedSight(frame, seat).text());
}

}  // namespace

Probe colony_probe() {
    return {"colony",
            {{"rounds", 12}, {"ants", 3}, {"regrow", 2}, {"puddles", 2}},
            random_move,
            tells_exactly_what_ants_see};
}

}  // namespace formic
