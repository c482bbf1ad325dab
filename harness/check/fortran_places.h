#pragma once

#include "check/flang.h"
#include "check/source_text.h"

namespace fcuda::check {

// Where Fortran names are declared. The symbol dump does not say, so flang is asked again, and only about
// files that have findings.
class FortranPlaces {
 public:
  FortranPlaces(const Flang& flang, const std::vector<Source>& sources, SourceText& text)
      : flang_(flang), sources_(sources), text_(text) {}

  Location of(const Declaration& declaration);
  // Of one of its arguments or components.
  Location of(const Declaration& declaration, const std::string& member);

 private:
  using Places = std::map<std::string, std::vector<Location>>;
  const Places& places_in(const fs::path& file);

  const Flang& flang_;
  const std::vector<Source>& sources_;
  SourceText& text_;
  std::map<fs::path, Places> files_;
};

}  // namespace fcuda::check
