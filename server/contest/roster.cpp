#include "server/contest/roster.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <csv.h>
#include <iconv.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace formic {
namespace {

using Cells = std::vector<std::string>;
using Sheet = std::vector<Cells>;

constexpr std::size_t max_contestant_name_bytes = 100;

std::string roster_text(std::string_view bytes, std::string encoding) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw UsageError("the roster is a workbook: save it as CSV");
    }
    if (encoding.empty()) {
        encoding = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? "UTF-16" : "UTF-8";
    }
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) throw UsageError("there is no encoding '{}'", encoding);
    std::string text(4 * bytes.size(), '\0');
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    if (unread > 0 || text.find('\0') != std::string::npos) {
        throw UsageError(R"(line {} of the roster is not {}: save it as "CSV UTF-8", or name its encoding, )"
                         "like --encoding windows-1252",
                         std::ranges::count(text, '\n') + 1, encoding);
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

std::string with_single_blanks(std::string text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    std::string tidy;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, no_break_space.size(), no_break_space) == 0) text[++at] = ' ';
        if (std::isspace(static_cast<unsigned char>(text[at])) == 0) {
            tidy += text[at];
        } else if (!tidy.ends_with(' ')) {
            tidy += ' ';
        }
    }
    return std::string(trim(tidy));
}

struct ParsedSheet {
    Sheet rows{1};
    bool quote_left_open = false;
};

ParsedSheet parse_sheet(std::string_view text, char delimiter) {
    const auto on_cell = [](void* bytes, std::size_t size, void* rows) {
        static_cast<Sheet*>(rows)->back().push_back(with_single_blanks({static_cast<const char*>(bytes), size}));
    };
    const auto on_row_end = [](int, void* rows) { static_cast<Sheet*>(rows)->emplace_back(); };
    ParsedSheet sheet;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, delimiter);
    for (const std::string_view line : split_lines(text)) {
        csv_parse(&parser, line.data(), line.size(), on_cell, on_row_end, &sheet.rows);
        csv_parse(&parser, "\n", 1, on_cell, on_row_end, &sheet.rows);
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    sheet.quote_left_open = csv_fini(&parser, on_cell, on_row_end, &sheet.rows) != 0;
    csv_free(&parser);
    return sheet;
}

// "E-Mail" and "e_mail" are one heading.
std::string heading_key(std::string_view heading) {
    std::string key = lower_case(heading);
    std::erase_if(key, [](char letter) { return std::string_view(" -_.:*#").find(letter) != std::string_view::npos; });
    return key;
}

std::optional<std::size_t> column_headed(const Cells& row, std::initializer_list<std::string_view> headings) {
    for (const std::string_view heading : headings) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (heading_key(row[column]) == heading_key(heading)) return column;
        }
    }
    return std::nullopt;
}

// The columns that, joined, give a name; none if this row is not the header.
std::vector<std::size_t> name_columns(const Cells& row, const std::string& heading) {
    const auto chosen = heading.empty() ? column_headed(row, {"username", "login", "nickname", "full name"})
                                        : column_headed(row, {heading});
    if (chosen) return {*chosen};
    if (!heading.empty()) return {};
    const auto first = column_headed(row, {"first name", "given name", "forename", "vorname"});
    const auto last = column_headed(row, {"last name", "family name", "surname", "nachname", "name"});
    if (first && last) return {*first, *last};
    if (const auto whole = column_headed(row, {"name", "student name", "student", "contestant", "team", "user"})) {
        return {*whole};
    }
    return {};
}

std::string cell_at(const Cells& row, std::optional<std::size_t> column) {
    return column && *column < row.size() ? row[*column] : "";
}

bool is_blank_row(const Cells& row) { return std::ranges::all_of(row, &std::string::empty); }

bool is_code_fence(const Cells& row) {
    return cell_at(row, 0).starts_with("```") || cell_at(row, 0).starts_with("~~~");
}

std::size_t filled_width(const Cells& row) {
    return row.rend() - std::find_if_not(row.rbegin(), row.rend(), std::mem_fn(&std::string::empty));
}

Invitee invitee_in(const Cells& row, const Cells& header, const std::string& heading) {
    if (filled_width(row) > header.size()) {
        throw UsageError("it has more cells than the header: put a name with a comma in quotes");
    }
    std::string name;
    for (const std::size_t column : name_columns(header, heading)) name += cell_at(row, column) + ' ';
    return {contestant_name(name), cell_at(row, column_headed(header, {"email", "email address", "mail"}))};
}

std::vector<Invitee> invitees_below(const Sheet& rows, std::size_t header, const std::string& heading) {
    std::vector<Invitee> invitees;
    std::map<std::string, std::size_t> row_of_name;
    bool is_past_fence = false;
    for (std::size_t row = header + 1; row < rows.size(); ++row) {
        if (is_code_fence(rows[row])) is_past_fence = !is_past_fence;
        if (is_code_fence(rows[row]) || is_blank_row(rows[row]) || rows[row] == rows[header]) continue;
        try {
            if (is_past_fence) throw UsageError("it comes after the closing code fence: remove it, or move it inside");
            const Invitee invitee = invitee_in(rows[row], rows[header], heading);
            const auto [earlier, is_new] = row_of_name.emplace(lower_case(invitee.name), row);
            if (is_new) invitees.push_back(invitee);
            // Only an address shows that two rows are one person.
            if (is_new || (!invitee.email.empty() && rows[earlier->second] == rows[row])) continue;
            throw UsageError("'{}' is in row {} too: remove one, or tell them apart", invitee.name,
                             earlier->second + 1);
        } catch (const UsageError& error) {
            throw UsageError("row {} of the roster: {}", row + 1, error.what());
        }
    }
    if (invitees.empty()) throw UsageError("the roster has no names below its header");
    return invitees;
}

}  // namespace

std::vector<Invitee> read_roster(std::string_view bytes, const RosterFormat& format) {
    if (bytes.size() > max_roster_bytes) throw UsageError("a roster may have {} KB", max_roster_bytes / 1024);
    const std::string text = roster_text(bytes, format.encoding);
    // With a single column any delimiter finds the header, so the one least likely to be in a name comes first.
    for (const char delimiter : {'\t', '|', ';', ','}) {
        const ParsedSheet sheet = parse_sheet(text, delimiter);
        const auto header = std::ranges::find_if(
            sheet.rows, [&](const Cells& row) { return !name_columns(row, format.column).empty(); });
        if (header == sheet.rows.end()) continue;
        if (sheet.quote_left_open) throw UsageError("row {} of the roster leaves a quote open", sheet.rows.size());
        return invitees_below(sheet.rows, header - sheet.rows.begin(), format.column);
    }
    if (!format.column.empty()) throw UsageError("the roster has no column headed '{}'", format.column);
    throw UsageError(
        "the roster has no column headed 'name' or 'username', or 'first name' and 'last name': "
        "add such a header row, or choose a column with --column");
}

std::string contestant_name(std::string_view given) {
    std::string name = with_single_blanks(std::string(given));
    if (name.empty()) throw UsageError("the name is missing");
    if (name.size() > max_contestant_name_bytes) {
        throw UsageError("a name may be {} bytes long", max_contestant_name_bytes);
    }
    if (printable(name) != name || name == "." || name == "..") throw UsageError("'{}' cannot be a name", name);
    return name;
}

}  // namespace formic
