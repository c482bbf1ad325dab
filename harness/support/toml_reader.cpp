#include "support/toml_reader.h"

#include "support/error.h"

namespace fcuda {

TomlReader::TomlReader(const fs::path& file) : place_(file.string()) {
  try {
    table_ = toml::parse(read_file(file), place_);
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: {}", place_, error.source().begin.line, error.description());
  }
}

void TomlReader::reject(const std::string& problem) const { throw Error("{}: {}", place_, problem); }

template <class T>
T TomlReader::value_or(const std::string& key, const T& fallback, const char* kind) {
  asked_.push_back(key);
  if (!table_.contains(key)) return fallback;
  const auto value = table_[key].value_exact<T>();
  if (!value) reject(fmt::format("'{}' must be {}", key, kind));
  return *value;
}

std::string TomlReader::text(const std::string& key) {
  if (!table_.contains(key)) reject(fmt::format("'{}' is missing", key));
  return text_or(key, "");
}

std::string TomlReader::text_or(const std::string& key, const std::string& fallback) {
  return value_or(key, fallback, "a string");
}

bool TomlReader::flag_or(const std::string& key, bool fallback) {
  return value_or(key, fallback, "true or false");
}

int TomlReader::count_or(const std::string& key, int fallback) {
  const auto count = value_or<std::int64_t>(key, fallback, "a whole number");
  if (count != fallback && (count < 1 || count > 1024)) reject(fmt::format("'{}' must be 1 to 1024", key));
  return static_cast<int>(count);
}

Words TomlReader::list_or(const std::string& key, const Words& fallback) {
  asked_.push_back(key);
  if (!table_.contains(key)) return fallback;
  const auto* items = table_[key].as_array();
  if (items == nullptr || !(items->empty() || items->is_homogeneous(toml::node_type::string))) {
    reject(fmt::format("'{}' must be a list of strings", key));
  }
  Words words;
  for (const auto& item : *items) words.push_back(item.as_string()->get());
  return words;
}

std::vector<TomlReader> TomlReader::tables(const std::string& key) {
  asked_.push_back(key);
  if (!table_.contains(key)) return {};
  if (!table_[key].is_array_of_tables()) reject(fmt::format("'{0}' must be written [[{0}]]", key));
  std::vector<TomlReader> readers;
  for (const auto& item : *table_[key].as_array()) {
    readers.push_back({*item.as_table(), fmt::format("{}, {} {}", place_, key, readers.size() + 1)});
  }
  return readers;
}

void TomlReader::reject_unknown_keys() const {
  for (const auto& [key, value] : table_) {
    if (!has(asked_, key.str())) reject(fmt::format("unknown key '{}'.{}", key.str(), suggest(key, asked_)));
  }
}

}  // namespace fcuda
