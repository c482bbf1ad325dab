#pragma once

#include "check/sources.h"
#include "support/process.h"
#include "support/temporary_folder.h"

namespace fcuda::check {

// flang's front end, with a folder of its own for the modules. Nothing is written beside the sources.
class Flang {
 public:
  // `external_modules` need no source: what depends on one of them is left unchecked.
  Flang(std::string executable, Words external_modules);

  // In any order: a file waits for the modules that it uses.
  // `own_module` is the fcuda module, for sources that use it.
  Reading read(const std::vector<Source>& sources, const std::vector<Source>& own_module);
  [[nodiscard]] Ending run(const Source& source, const std::string& action) const;

 private:
  struct Attempt {
    Reading reading;
    Words waits_for;
    bool was_run = true;
  };
  Attempt attempt(const Source& source, const Words& waited_for, const fs::path& outline);
  Reading salvage(const Source& source, const fs::path& outline);
  void write_modules(const Source& source) const;
  [[nodiscard]] Words without_external(Words modules) const;

  std::string executable_;
  Words external_modules_;
  TemporaryFolder modules_;
};

}  // namespace fcuda::check
