#include "referee/ants/map.hpp"

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/map_lines.hpp"

namespace formic::ants {
namespace {

// Each without its key.
std::vector<MapLine> lines_with_key(std::span<const MapLine> lines, std::string_view key) {
    std::vector<MapLine> found;
    for (MapLine line : lines) {
        if (equals_ignoring_case(take_word(line.text), key)) found.push_back({line.number, trim(line.text)});
    }
    return found;
}

int require_number(std::span<const MapLine> lines, std::string_view key, int least, int most) {
    const auto found = lines_with_key(lines, key);
    if (found.empty()) throw Error("the map has no line '{} N'", key);
    if (found.size() > 1) throw Error("map line {}: {} is given twice", found[1].number, key);
    const auto number = parse_number<int>(found[0].text);
    if (number && *number >= least && *number <= most) return *number;
    throw Error("map line {}: {} must be from {} to {}", found[0].number, key, least, most);
}

// Ants and food are checked, but a match starts without them.
void read_cell(Map& map, const MapLine& line, Cell cell) {
    constexpr std::string_view owned = "0123456789ABCDEFGHIJabcdefghij";  // Hills, ants on their hills, ants.
    const char symbol = line.text[cell.col];
    if (symbol == '%') map.water.insert(cell);
    if (symbol == '%' || symbol == '.' || symbol == '*') return;
    const std::size_t at = owned.find(symbol);
    if (at == std::string_view::npos) {
        throw Error(
            "map line {}, cell {}: '{}' is none of . (land), % (water), * (food), 0 to 9 (hills), a to j and "
            "A to J (ants)",
            line.number, cell.col + 1, printable(line.text.substr(cell.col, 1)));
    }
    const int owner = static_cast<int>(at % most_seats);
    if (owner >= map.seats) {
        throw Error("map line {}, cell {}: '{}' belongs to seat {}, but the map has {} players", line.number,
                    cell.col + 1, symbol, owner, map.seats);
    }
    if (at < owned.find('a')) map.hills.push_back({cell, owner});
}

void read_row(Map& map, const MapLine& line, int row) {
    const int width = static_cast<int>(line.text.size());
    for (int col = 0; col < std::min(width, map.torus.cols); ++col) read_cell(map, line, {row, col});
    if (width != map.torus.cols) {
        throw Error("map line {}: the row has {} cells, but cols is {}", line.number, width, map.torus.cols);
    }
}

void check_hills(const Map& map) {
    for (int seat = 0; seat < map.seats; ++seat) {
        const auto hills = std::ranges::count(map.hills, seat, &Piece::owner);
        if (hills == 0 || hills > most_hills_per_seat) {
            throw Error("the map has {} hills for seat {}, which needs 1 to {}", hills, seat, most_hills_per_seat);
        }
    }
}

}  // namespace

Map parse_map(std::string_view text) {
    const std::vector<MapLine> lines = map_lines(text);
    const Torus torus{require_number(lines, "rows", 2, longest_side), require_number(lines, "cols", 2, longest_side)};
    Map map{torus, require_number(lines, "players", 2, most_seats)};
    const auto rows = lines_with_key(lines, "m");
    if (std::ssize(rows) != torus.rows) throw Error("the map has {} m lines, but rows is {}", rows.size(), torus.rows);
    for (int row = 0; row < torus.rows; ++row) read_row(map, rows[row], row);
    check_hills(map);
    return map;
}

}  // namespace formic::ants
