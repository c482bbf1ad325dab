#pragma once

#include "check/flang.h"
#include "check/source_text.h"

namespace fcuda::check {

using Places = std::map<std::string, std::vector<Location>>;

// Where Fortran names are declared. The symbol dump does not say, so flang is asked again.
class FortranPlaces {
 public:
  FortranPlaces(const Flang& flang, const std::vector<Source>& sources, SourceText& text);

  Location of(const Declaration& declaration);
  // Of one of its arguments or components.
  Location of(const Declaration& declaration, const std::string& member);

 private:
  SourceText& text_;
  std::map<fs::path, Places> files_;
};

}  // namespace fcuda::check
