#include "server/toml_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <toml++/toml.h>

namespace formic {

struct TomlTable::Node {
    std::shared_ptr<const toml::table> file;
    const toml::table* table = nullptr;
};

TomlTable::TomlTable(Node node) : node_(std::make_shared<Node>(std::move(node))) {}

TomlTable TomlTable::parse(std::string_view text, const std::string& file_name) {
    try {
        const auto file = std::make_shared<const toml::table>(toml::parse(text, std::string_view(file_name)));
        return TomlTable({file, file.get()});
    } catch (const toml::parse_error& error) {
        throw Error("{}, line {}: {}", file_name, error.source().begin.line, error.description());
    }
}

void TomlTable::allow_only(const std::vector<std::string_view>& allowed) const {
    for (const std::string& key : keys())
        if (std::ranges::find(allowed, key) == allowed.end())
            throw mistake(key, fmt::format("unknown key '{}'; the keys are {}", key, fmt::join(allowed, ", ")));
}

std::vector<std::string> TomlTable::keys() const {
    std::vector<std::string> keys;
    for (const auto& [key, value] : *node_->table) keys.emplace_back(key.str());
    return keys;
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
    const toml::node* value = node_->table->get(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_string()) throw mistake(key, fmt::format("{} must be text in quotes", key));
    return value->as_string()->get();
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
    const toml::node* value = node_->table->get(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_boolean()) throw mistake(key, fmt::format("{} must be true or false, without quotes", key));
    return value->as_boolean()->get();
}

std::optional<std::vector<std::string>> TomlTable::texts(std::string_view key) const {
    const toml::node* value = node_->table->get(key);
    if (value == nullptr) return std::nullopt;
    const toml::array* items = value->as_array();
    if (items == nullptr || !(items->empty() || items->is_homogeneous(toml::node_type::string)))
        throw mistake(key, fmt::format(R"({} must be a list, such as ["a", "b"])", key));
    std::vector<std::string> texts;
    for (const toml::node& item : *items) texts.push_back(item.as_string()->get());
    return texts;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
    const toml::node* value = node_->table->get(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_table()) throw mistake(key, fmt::format("{} must be a table, such as {{ name = value }}", key));
    return TomlTable({node_->file, value->as_table()});
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
    const toml::node* value = node_->table->get(key);
    if (value == nullptr) return {};
    if (!value->is_array_of_tables()) throw mistake(key, fmt::format("each {0} must start with [[{0}]]", key));
    std::vector<TomlTable> tables;
    for (const toml::node& item : *value->as_array()) tables.push_back(TomlTable({node_->file, item.as_table()}));
    return tables;
}

Error TomlTable::mistake(std::string_view key, std::string_view what) const {
    const toml::node* value = node_->table->get(key);
    const toml::source_region& place = (value != nullptr ? value : node_->table)->source();
    return Error("{}, line {}: {}", *node_->file->source().path, place.begin.line, what);
}

}  // namespace formic
