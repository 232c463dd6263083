#include "referee/ants/symmetry.hpp"

#include "common/error.hpp"

namespace formic::ants {
namespace {

// The last four swap the axes, which only a square board allows.
constexpr std::array<Transform, 8> orientations{{
    {{1, 0}, {0, 1}},
    {{-1, 0}, {0, 1}},
    {{1, 0}, {0, -1}},
    {{-1, 0}, {0, -1}},
    {{0, 1}, {1, 0}},
    {{0, -1}, {1, 0}},
    {{0, 1}, {-1, 0}},
    {{0, -1}, {-1, 0}},
}};

class SymmetrySearch {
public:
    SymmetrySearch(const Map& map, Random& random)
        : map_(map),
          hill_owners_(map.torus, -1),
          anchor_(std::ranges::find(map.hills, 0, &Piece::owner)->cell),
          candidates_(map.seats) {
        for (const Piece& hill : map.hills) hill_owners_[hill.cell] = static_cast<std::int8_t>(hill.owner);
        map.water.for_each([&](Cell cell) { water_.push_back(cell); });
        candidates_[0].emplace_back();
        for (const Piece& hill : map.hills) {
            if (hill.owner != 0) add_candidates(hill);
        }
        for (int seat = 1; seat < map.seats; ++seat) {
            if (candidates_[seat].empty()) {
                throw Error(
                    "the map is not symmetric: no shift, rotation or reflection carries seat 0's hills to "
                    "seat {}'s and leaves the water and the other hills in place",
                    seat);
            }
            random.shuffle(candidates_[seat]);
        }
    }

    // Grows a group until it has a transform for every seat. Each step at least doubles it.
    std::optional<Symmetry> complete(const Symmetry& group) const {
        for (int seat = 0; seat < map_.seats; ++seat) {
            if (find_for(seat, group) != nullptr) continue;
            for (const Transform& candidate : candidates_[seat]) {
                const auto larger = joined(group, candidate);
                if (auto whole = larger ? complete(*larger) : std::nullopt) return whole;
            }
            return std::nullopt;
        }
        Symmetry by_seat = group;
        std::ranges::sort(by_seat, {}, [&](const Transform& transform) { return seat_of(transform); });
        return by_seat;
    }

private:
    int seat_of(const Transform& transform) const { return hill_owners_[transform.apply(map_.torus, anchor_)]; }

    const Transform* find_for(int seat, const Symmetry& group) const {
        const auto found = std::ranges::find(group, seat, [&](const Transform& member) { return seat_of(member); });
        return found == group.end() ? nullptr : &*found;
    }

    void add_candidates(Piece hill) {
        for (Transform transform : std::span(orientations).first(map_.torus.rows == map_.torus.cols ? 8 : 4)) {
            transform.origin = map_.torus.wrap(hill.cell - transform.apply(map_.torus, anchor_));
            if (preserves_map(transform, hill.owner)) candidates_[hill.owner].push_back(transform);
        }
    }

    bool preserves_map(const Transform& transform, int seat) const {
        const auto keeps_hill = [&](const Piece& hill) {
            const int owner = hill_owners_[transform.apply(map_.torus, hill.cell)];
            return owner >= 0 && (owner == seat) == (hill.owner == 0);
        };
        const auto keeps_water = [&](Cell cell) { return map_.water.contains(transform.apply(map_.torus, cell)); };
        return std::ranges::all_of(map_.hills, keeps_hill) && std::ranges::all_of(water_, keeps_water);
    }

    Transform product(const Transform& first, const Transform& then) const {
        return {then.turn(first.down), then.turn(first.across), then.apply(map_.torus, first.origin)};
    }

    // The smallest group that holds both; nothing if that would give a seat two transforms, or an unfit one.
    std::optional<Symmetry> joined(Symmetry group, const Transform& newcomer) const {
        group.push_back(newcomer);
        const Symmetry generators = group;
        for (std::size_t at = 0; at < group.size(); ++at) {
            for (const Transform& generator : generators) {
                const Transform both = product(group[at], generator);
                const int seat = seat_of(both);
                const Transform* const known = find_for(seat, group);
                if (known != nullptr ? *known != both : std::ranges::count(candidates_[seat], both) == 0) return {};
                if (known == nullptr) group.push_back(both);
            }
        }
        return group;
    }

    const Map& map_;
    Layer<std::int8_t> hill_owners_;
    std::vector<Cell> water_;
    Cell anchor_;
    std::vector<std::vector<Transform>> candidates_;  // By seat.
};

}  // namespace

Cell Transform::turn(Cell offset) const {
    return {offset.row * down.row + offset.col * across.row, offset.row * down.col + offset.col * across.col};
}

Cell Transform::apply(Torus torus, Cell cell) const { return torus.wrap(origin + turn(cell)); }

Symmetry choose_symmetry(const Map& map, Random& random) {
    if (auto symmetry = SymmetrySearch(map, random).complete({Transform{}})) return std::move(*symmetry);
    throw Error("the map is not symmetric: its seats look alike, but food cannot be laid out alike for all of them");
}

}  // namespace formic::ants
