#include "check/source_text.h"

#include <fstream>

namespace fcuda::check {

const Words& SourceText::lines_of(const fs::path& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  if (is_new && fs::is_regular_file(file)) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) entry->second.push_back(line);
  }
  return entry->second;
}

const std::string& SourceText::line(const Location& location) {
  static const std::string none;
  const Words& lines = lines_of(location.file);
  return location.line >= 1 && location.line <= std::ssize(lines) ? lines[location.line - 1] : none;
}

bool SourceText::continues(const Location& location) {
  const std::string& before = line({location.file, location.line - 1});
  return trim(before.substr(0, before.find('!'))).ends_with('&') ||
         find_match(line(location), "^     [^ 0a-z]");
}

Words names_in(const std::string& line) {
  std::string code = lower_case(line.substr(0, line.find('!')));
  std::ranges::replace_if(
      code, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
  return split(code, ' ');
}

}  // namespace fcuda::check
