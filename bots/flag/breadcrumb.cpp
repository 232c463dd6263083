#include "bots/flag/breadcrumb.hpp"

#include "bots/flag/right_turner.hpp"

namespace formic::flag {

Command Trail::follow(const View& view, Command otherwise) {
    if (arrival_ == 0) {
        if (otherwise.step && view.tiles[0].goal) arrival_ = view.turn;
        return otherwise;
    }
    const auto crumb = oldest_crumb(view);
    if (!crumb) return otherwise;
    return {.step = crumb == 0, .rotation = rotation_towards(*crumb)};
}

// Footprints made on the way home are no crumbs: they lead back to the far start.
std::optional<int> Trail::oldest_crumb(const View& view) const {
    std::optional<int> oldest;
    for (int neighbour = 0; neighbour < heading_count; ++neighbour) {
        const SeenTile& tile = view.tiles[neighbour];
        if (tile.goal && !tile.blocked) return neighbour;
        if (!tile.has_own_footprint() || tile.footprint > arrival_) continue;
        if (!oldest || tile.footprint < view.tiles[*oldest].footprint) oldest = neighbour;
    }
    return oldest;
}

Command Breadcrumb::decide(const Briefing& briefing, const View& view) {
    return trail_.follow(view, RightTurner::decide(briefing, view));
}

}  // namespace formic::flag
