#include "common/text.hpp"

#include <algorithm>
#include <cctype>

#include <boost/nowide/utf/utf.hpp>

namespace formic {
namespace {

constexpr auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };

bool is_displayable(boost::nowide::utf::code_point code) {
    if (code == '\n' || code == '\t') return true;
    const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    return !is_control && boost::nowide::utf::is_valid_codepoint(code);
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view take_word(std::string_view& text) {
    const auto first = std::ranges::find_if_not(text, is_blank);
    const auto last = std::find_if(first, text.end(), is_blank);
    text = {last, text.end()};
    return {first, last};
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b,
                              [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::vector<std::string_view> split_lines(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

std::string printable(std::string_view bytes) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string text;
    text.reserve(bytes.size());
    for (auto at = bytes.begin(); at != bytes.end();) {
        auto next = at;
        if (is_displayable(boost::nowide::utf::utf_traits<char>::decode(next, bytes.end()))) {
            text.append(at, next);
            at = next;
        } else {
            const auto byte = static_cast<unsigned char>(*at++);
            text.append({'\\', 'x', hex[byte / 16], hex[byte % 16]});
        }
    }
    return text;
}

}  // namespace formic
