#pragma once

#include <map>

#include "check/declaration.h"

namespace fcuda::check {

// The lines of the user's files, each read once.
class SourceText {
 public:
  // Empty past the end, and for a file that cannot be read.
  const std::string& line(const Location& location);
  std::size_t line_count(const fs::path& file) { return lines_of(file).size(); }
  // Whether this line of Fortran belongs to the statement before it, in either form.
  bool continues(const Location& location);

 private:
  const Words& lines_of(const fs::path& file);

  std::map<fs::path, Words> files_;
};

// In lower case, and without those in a Fortran comment.
Words names_in(const std::string& line);

}  // namespace fcuda::check
