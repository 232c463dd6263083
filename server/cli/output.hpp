#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/cli/command.hpp"

namespace formic {

enum class Format { text, json, csv };

// --json, and for a table --csv.
class OutputOption {
public:
    void add_to(Command command);
    void add_json_to(Command command);
    Format format() const;

private:
    bool json_ = false;
    bool csv_ = false;
};

struct Column {
    enum class Style { text, whole, tenths, hundredths, percent };  // For a terminal; numbers align right.

    std::string key;      // The member of each row to show, and the heading in CSV.
    std::string heading;  // Empty for a column that only CSV has.
    Style style = Style::text;
};

// `rows` is an array of objects. As text or CSV, with every cell harmless to a terminal and to a spreadsheet.
std::string text_table(const std::vector<Column>& columns, const nlohmann::json& rows);
std::string csv_table(const std::vector<Column>& columns, const nlohmann::json& rows);

// These print to stdout.
void print_json(const nlohmann::json& value);

// Without rows, the text format prints `if_empty` to stderr instead, which should say what to do.
void print_table(Format format, const std::vector<Column>& columns, const nlohmann::json& rows,
                 std::string_view if_empty = {});

void print_leaderboard(Format format, const nlohmann::json& leaderboard);
void print_match(Format format, const nlohmann::json& match);

// The entries of one step of a log, a line each. `match` supplies the bots' names.
void print_log_step(const nlohmann::json& match, const nlohmann::json& step);

}  // namespace formic
