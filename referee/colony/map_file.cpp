#include "referee/colony/map_file.hpp"

#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/colony/settings.hpp"
#include "referee/map_lines.hpp"

namespace formic::colony {
namespace {

constexpr std::size_t most_water_changes = 1000;

bool is_water_change(const MapLine& line) {
    std::string_view text = line.text;
    const std::string_view verb = take_word(text);
    return equals_ignoring_case(verb, "puddle") || equals_ignoring_case(verb, "dry");
}

Size measure(const std::vector<std::string>& rows) {
    const std::size_t width = rows.front().size();
    if (width > longest_side || rows.size() > longest_side) {
        throw Error("the map is {0} by {1} cells, and the most is {2} by {2}", width, rows.size(), longest_side);
    }
    return {static_cast<int>(width), static_cast<int>(rows.size())};
}

Tile parse_tile(const MapLine& row, int x, int colonies) {
    const char symbol = row.text[x];
    if (symbol == '.') return {};
    if (symbol == '~') return {.terrain = Terrain::water};
    if (symbol == '*') return {.fruit = true};
    if (symbol - '0' >= colonies) {
        throw Error("map line {}, cell {}: a nest for seat {}, but the match has only {} seat{}", row.number, x + 1,
                    symbol, colonies, colonies == 1 ? "" : "s");
    }
    return {.nest = static_cast<std::uint8_t>(symbol - '0')};
}

void check_nests(const Board& board, int ants) {
    for (int seat = 0; seat < board.colonies; ++seat) {
        const std::size_t cells = nest_cells(board, seat).size();
        if (cells == 0) throw Error("the map has no nest for seat {}", seat);
        if (std::cmp_less(cells, ants)) {
            throw Error("the map's nest for seat {} has room for {} of {} ants; enlarge it, or lower the option ants",
                        seat, cells, ants);
        }
    }
}

WaterChange parse_water_change(const MapLine& line, Size size) {
    std::string_view text = line.text;
    const std::string_view verb = take_word(text);
    const auto take = [&](std::string_view what, int least, int most) {
        const auto number = parse_number<int>(take_word(text));
        if (number && *number >= least && *number <= most) return *number;
        throw Error("map line {}: in '{} ROUND X Y [WIDTH HEIGHT]', {} must be from {} to {}", line.number, verb, what,
                    least, most);
    };
    const int round = take("ROUND", 1, most_rounds);
    const Cell first{take("X", 0, size.width - 1), take("Y", 0, size.height - 1)};
    const bool has_size = !text.empty();
    const int width = has_size ? take("WIDTH", 1, size.width - first.x) : 1;
    const int height = has_size ? take("HEIGHT", 1, size.height - first.y) : 1;
    if (!text.empty()) throw Error("map line {}: nothing may follow HEIGHT", line.number);
    return {round, equals_ignoring_case(verb, "puddle"), first, first + Cell{width - 1, height - 1}};
}

}  // namespace

Map parse_map(std::string_view text, int colonies, int ants) {
    std::vector<MapLine> rows;
    std::vector<MapLine> changes;
    for (const MapLine& line : map_lines(text)) (is_water_change(line) ? changes : rows).push_back(line);
    if (changes.size() > most_water_changes) {
        throw Error("a map has at most {} puddle and dry lines", most_water_changes);
    }

    const auto symbols = read_rows(rows, ".~*0123", ". (ground), ~ (water), * (fruit) and 0 to 3 (nests)");
    Map map{Board(measure(symbols), colonies)};
    map.board.size.for_each_cell(
        [&](Cell cell) { map.board[cell] = parse_tile({rows[cell.y].number, symbols[cell.y]}, cell.x, colonies); });
    check_nests(map.board, ants);
    for (const MapLine& line : changes) {
        const WaterChange change = parse_water_change(line, map.board.size);
        map.schedule.insert(std::ranges::upper_bound(map.schedule, change.round, {}, &WaterChange::round), change);
    }
    return map;
}

}  // namespace formic::colony
