#include "server/process/spare_keepers.hpp"

#include <algorithm>

#include "server/process/keeper/contract.hpp"
#include "server/process/keeper/parcel.hpp"

namespace formic {
namespace {

// Drops its news of the last bot.
bool has_tidied_up(const SpareKeepers::Keeper& spare) {
    for (keeper::News news; ::recv(spare.control.get(), &news, sizeof news, 0) > 0;) {
        if (news.kind == keeper::News::Kind::spare) return true;
    }
    return false;
}

}  // namespace

void SpareKeepers::keep(Keeper keeper) {
    if (most_ == 0 || !keeper::send_parcel(keeper.control.get(), keeper::Order::tidy_up)) return;
    keepers_.push_back(std::move(keeper));
    if (keepers_.size() > most_) keepers_.pop_front();
}

std::optional<SpareKeepers::Keeper> SpareKeepers::take(const Program& program) {
    const auto found = std::ranges::find_if(
        keepers_, [&](const Keeper& keeper) { return keeper.program == program && has_tidied_up(keeper); });
    if (found == keepers_.end()) return std::nullopt;
    Keeper keeper = std::move(*found);
    keepers_.erase(found);
    return keeper;
}

void SpareKeepers::close() {
    most_ = 0;
    clear();
}

}  // namespace formic
