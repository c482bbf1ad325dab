#pragma once

#include <string>
#include <vector>

#include "model/verdict.h"
#include "support/files.h"
#include "support/text.h"

namespace fcuda {

struct Edit {
  std::string file;
  std::string right;
  std::string wrong;
};

// The correct code, or a pitfall: the correct code with a few edits.
struct Variant {
  std::string name = correct_variant;
  std::vector<Edit> edits;
  std::string symptom;
  std::string cause;
  std::string fix;
  Words messages;              // error texts that users see, for `explain`
  std::string found_by_check;  // the rule of `fcuda check` that finds it, if it is a mismatch of declarations
  std::vector<Verdict> shows_as;  // the verdicts that count as noticing it
  bool undefined = false;         // may happen to work, and may damage its process
  bool faults_gpu = false;        // runs on a GPU only with --stress
  bool relocatable = false;       // relocatable device code
  bool device_link = false;
  bool foreign_descriptor_header = false;  // takes whichever header the C++ compiler finds
  Words features;                          // of the Fortran compiler, by their names in its profile
  std::string needs_gpu;                   // why the host stand-in cannot run it

  [[nodiscard]] bool is_pitfall() const { return name != correct_variant; }
  [[nodiscard]] bool is_mutant() const { return name == mutant_variant; }
  [[nodiscard]] bool must_be_rejected() const { return shows_as == std::vector{Verdict::compile_error}; }
  [[nodiscard]] bool runs_on(const std::string& device) const {
    return device == gpu_device || needs_gpu.empty();
  }
  [[nodiscard]] bool edits_any(const Words& files) const;
};

// The processes that a benchmark runs in.
struct Setting {
  Words environment;  // each NAME=VALUE
  int cores = 0;      // the most that one rank may use; 0 for no limit
  int ranks = 1;      // processes that do the same work at the same time, each on its own cores
};

// One folder under cases/ or benchmarks/, as its case.toml describes it. Paths are relative to the folder.
struct Case {
  std::string id;
  fs::path folder;
  std::string title;
  std::string rule;
  std::string reference;
  std::string basis;
  Words callers;
  Words callees;             // with their headers
  Words descriptor_callees;  // built with each Fortran compiler's ISO_Fortran_binding.h
  std::string expectation;   // empty for a benchmark, whose driver is among the callees
  Words optional_callers;    // of a benchmark: a compiler that rejects one loses only its ways
  Words optional_features;   // used where the compiler has them
  std::string link_script;   // makes the case a program, which this script links
  Words libraries;           // of the CUDA toolkit
  bool uses_module = false;
  std::string stress;  // why it runs only with --stress
  std::string timed_on;
  Setting setting;
  std::vector<Variant> variants;  // the correct one first

  [[nodiscard]] std::string family() const { return id.substr(0, id.find('/')); }
  [[nodiscard]] bool is_cuda_fortran() const { return callers.back().ends_with(".cuf"); }
  [[nodiscard]] bool is_program() const { return !link_script.empty(); }
  [[nodiscard]] Words files() const;
  // The correct code with callees that do nothing, which the check must notice. It runs on one device.
  [[nodiscard]] Variant mutant() const;
  [[nodiscard]] const std::string& mutant_device() const;
  // The text of one of files() in a variant.
  [[nodiscard]] std::string source(const std::string& file, const Variant& variant) const;
};

inline const std::string manifest_name = "case.toml";
// The fcuda module is compiled like a case of this id, and linked into the cases that use it.
inline const std::string module_id = "fcuda_module";
// Likewise the C++ in cases/shared, which is compiled once for all the cases that name it.
inline const std::string shared_id = "fcuda_shared";
inline const std::string mpi_feature = "mpi";

Case load_case(const std::string& id, const fs::path& folder);

// A copy that holds every file by its bare name, as the built suite does.
Case load_flattened_case(const std::string& id, const fs::path& folder);

// Writes the files into `directory` under their bare names.
void stage_sources(const Case& subject, const Variant& variant, const Words& files,
                   const fs::path& directory);

std::string bare_name(const std::string& file);

// The bare names of the files that are not headers.
Words compiled_among(const Words& files);

}  // namespace fcuda
