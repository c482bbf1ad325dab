#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/text.h"

namespace fcuda {

// One table of a TOML file. Errors name the file, the table and the key.
class TomlReader {
 public:
  explicit TomlReader(const fs::path& file);

  std::string text(const std::string& key);
  std::string text_or(const std::string& key, const std::string& fallback);
  bool flag_or(const std::string& key, bool fallback);
  int count_or(const std::string& key, int fallback);
  Words list_or(const std::string& key, const Words& fallback);
  std::vector<TomlReader> tables(const std::string& key);

  // Call last: a key that nothing asked for is a typing mistake.
  void reject_unknown_keys() const;
  [[noreturn]] void reject(const std::string& problem) const;

 private:
  TomlReader(toml::table table, std::string place) : table_(std::move(table)), place_(std::move(place)) {}
  template <class T>
  T value_or(const std::string& key, const T& fallback, const char* kind);

  toml::table table_;
  std::string place_;
  Words asked_;
};

}  // namespace fcuda
