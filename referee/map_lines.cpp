#include "referee/map_lines.hpp"

#include "common/error.hpp"
#include "common/text.hpp"

namespace formic {

std::vector<MapLine> map_lines(std::string_view text) {
    std::vector<MapLine> lines;
    for (int number = 0; const std::string_view raw : split_lines(text)) {
        const MapLine line{++number, trim(raw)};
        if (!line.text.empty()) lines.push_back(line);
    }
    return lines;
}

std::string symbols_of(const MapLine& row) {
    std::string symbols(row.text);
    std::erase_if(symbols, [](char symbol) { return symbol == ' ' || symbol == '\t'; });
    return symbols;
}

std::vector<std::string> read_rows(std::span<const MapLine> lines, std::string_view allowed, std::string_view legend) {
    if (lines.empty()) throw Error("the map has no rows");
    std::vector<std::string> rows;
    for (const MapLine& line : lines) {
        const std::string& row = rows.emplace_back(symbols_of(line));
        if (const std::size_t at = row.find_first_not_of(allowed); at != std::string::npos) {
            throw Error("map line {}, cell {}: '{}' is none of {}", line.number, at + 1, printable(row.substr(at, 1)),
                        legend);
        }
        if (row.size() != rows.front().size()) {
            throw Error("map line {}: the row has {} cells, but the first has {}", line.number, row.size(),
                        rows.front().size());
        }
    }
    return rows;
}

}  // namespace formic
