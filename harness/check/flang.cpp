#include "check/flang.h"

#include <fmt/format.h>

#include <numeric>

#include "check/fortran_declarations.h"
#include "check/module_outline.h"
#include "check/source_text.h"
#include "check/symbol_dump.h"
#include "support/parallel.h"

namespace fcuda::check {
namespace {

constexpr Seconds file_limit{600};
const std::string dump_symbols = "-fdebug-dump-symbols";
const std::string dump_despite_errors = "-fdebug-dump-all";

// Libraries that come as another compiler's module files.
const Words usual_external_modules{"mpi",     "mpi_f08", "mpi_ext", "openacc",   "omp_lib*",  "cudafor",
                                   "cublas*", "cufft*",  "curand*", "cusolver*", "cusparse*", "cutensor*",
                                   "nccl",    "nvtx",    "hdf5",    "h5lt",      "netcdf",    "pnetcdf",
                                   "adios2",  "petsc*",  "ifport",  "ifcore"};

struct Complaint {
  Location location;
  std::string message;
};

// Lines such as "a.f90:3:6: error: ...".
std::vector<Complaint> complaints_in(std::string_view output) {
  std::vector<Complaint> complaints;
  for (const auto& line : split(output.substr(0, output.find("====== Flang: parse tree")), '\n')) {
    const auto end = line.find(": error: ");
    const auto before_column = end == std::string::npos ? end : line.rfind(':', end - 1);
    const auto before_line =
        before_column == std::string::npos ? before_column : line.rfind(':', before_column - 1);
    if (before_line == std::string::npos) continue;
    complaints.push_back(
        {{line.substr(0, before_line), static_cast<int>(leading_number(line.substr(before_line + 1))),
          static_cast<int>(leading_number(line.substr(before_column + 1)))},
         line.substr(end + 9)});
  }
  return complaints;
}

// The names of the module files.
Words missing_modules(const std::vector<Complaint>& complaints) {
  Words modules;
  for (const auto& complaint : complaints) {
    if (!contains(complaint.message, "module file for ")) continue;
    const std::string_view submodule = value_after(complaint.message, " submodule '", "'");
    add_once(modules, fmt::format("{}{}{}", value_after(complaint.message, " module '", "'"),
                                  submodule.empty() ? "" : "-", submodule));
  }
  return modules;
}

// The words of the declarations whose type or kind has an error.
std::set<std::string> doubtful_names(const std::vector<Complaint>& complaints) {
  std::set<std::string> names;
  SourceText text;
  for (const auto& [location, message] : complaints) {
    const std::string before = lower_case(text.line(location).substr(0, std::max(1, location.column) - 1));
    if (!find_match(before, "(integer|real|complex|logical|type) *\\([^)]*$")) continue;
    for (Location at = location; at.line == location.line || text.continues(at); ++at.line) {
      for (const auto& name : names_in(text.line(at))) names.insert(name);
    }
  }
  return names;
}

std::string first_cause(const Ending& ending, const std::vector<Complaint>& complaints) {
  if (complaints.empty())
    return trim(fmt::format("flang {}. {}", ending.describe(), first_line(ending.output)));
  const auto& [location, message] = complaints.front();
  return fmt::format("{}:{}: {}", location.file.filename().string(), location.line, message);
}

// For each file, the modules that it seems to use from the others. A wrong guess costs only a run of flang.
std::vector<Words> likely_dependencies(const std::vector<Source>& sources) {
  std::vector<Words> used(sources.size());
  std::map<std::string, std::size_t> definer;
  SourceText text;
  for (std::size_t i = 0; i < sources.size() && sources.size() > 1; ++i) {
    for (Location at{sources[i].file, 1}; std::cmp_less_equal(at.line, text.line_count(at.file)); ++at.line) {
      const std::string& line = text.line(at);
      const auto start = line.find_first_not_of(" \t");
      const Words words =
          start != std::string::npos && contains("uUmM", line.substr(start, 1)) ? names_in(line) : Words{};
      if (words.size() == 2 && words[0] == "module") definer[words[1]] = i;
      if (words.size() >= 2 && words[0] == "use") add_once(used[i], words[1]);
    }
  }
  for (std::size_t i = 0; i < sources.size(); ++i)
    std::erase_if(used[i],
                  [&](const auto& module) { return !definer.contains(module) || definer[module] == i; });
  return used;
}

}  // namespace

Flang::Flang(std::string executable, Words external_modules)
    : executable_(std::move(executable)), external_modules_(std::move(external_modules)) {
  append(external_modules_, usual_external_modules);
}

Ending Flang::run(const Source& source, const std::string& action) const {
  Words command{executable_, "-fc1", action, "-w", "-I."};
  append(command, source.flags);
  command.push_back(source.file);
  return run_command(command, modules_.path, file_limit);
}

// If it fails, the files that use them say so.
void Flang::write_modules(const Source& source) const { std::ignore = run(source, "-fsyntax-only"); }

Words Flang::without_external(Words modules) const {
  std::erase_if(modules, [&](const std::string& module) {
    return std::ranges::any_of(external_modules_,
                               [&](const auto& glob) { return matches_glob(module, lower_case(glob)); });
  });
  return modules;
}

// An error in one place need not cost the file's other interfaces, nor those of the files that use its
// modules.
Reading Flang::salvage(const Source& source, const fs::path& outline) {
  const Ending ending = run(source, dump_despite_errors);
  const auto complaints = complaints_in(ending.output);
  Reading reading{declarations_in(ending.output, source.file, doubtful_names(complaints)), {}};
  const Words missing = missing_modules(complaints);
  const Words unexpected = without_external(missing);
  if (!unexpected.empty()) {
    reading.unreadable = {
        {source.file, fmt::format("it uses the module '{}', which no readable file here defines. Give "
                                  "its source, or name it with --external-module",
                                  join(unexpected, "', '"))}};
    return reading;
  }
  // Errors are to be expected where a module is missing, or is only an outline.
  bool lacks_names = !missing.empty();
  for (const auto& line : split(
           ending.output.substr(std::min(ending.output.size(), ending.output.find("Global scope:"))), '\n')) {
    if (const auto end = line.find(" (ModFile): Module"); end != std::string::npos)
      lacks_names = lacks_names || fs::exists(modules_.path / (trim(line.substr(0, end)) + ".outlined"));
  }
  const bool is_known =
      std::ranges::all_of(reading.declarations, [](const auto& one) { return is_fully_known(*one); });
  if (!lacks_names || !contains(ending.output, "Global scope:")) {
    reading.unreadable = {{source.file, first_cause(ending, complaints)}};
  } else if (!is_known) {
    reading.unreadable = {
        {source.file, "an interface takes a kind or a type from a module whose source is not here"}};
  }
  const std::string text = outline_modules(ending.output, reading.declarations);
  for (const auto& line : split(text, '\n')) {
    if (line.starts_with("module ")) write_file(modules_.path / (line.substr(7) + ".outlined"), "");
  }
  write_file(outline, text);
  write_modules({outline, Source::Language::fortran, {}});
  return reading;
}

Flang::Attempt Flang::attempt(const Source& source, const Words& waited_for, const fs::path& outline) {
  const Ending ending = run(source, dump_symbols);
  if (ending.succeeded()) return {{declarations_in(ending.output, source.file, {}), {}}, {}};
  // A module that is usually external may be among the sources, so a file waits for that too.
  const Words missing = missing_modules(complaints_in(ending.output));
  if (!missing.empty() && missing != waited_for) return {{}, missing};
  return {salvage(source, outline), {}};
}

Reading Flang::read(const std::vector<Source>& sources, const std::vector<Source>& own_module) {
  std::vector<Attempt> attempts;
  attempts.reserve(sources.size());
  for (auto& modules : likely_dependencies(sources)) attempts.push_back({{}, std::move(modules), false});
  std::vector<std::size_t> waiting(sources.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  const auto take = [&](const auto& is_taken) {
    const auto taken = std::ranges::stable_partition(
        waiting, [&](std::size_t i) { return !is_taken(attempts[i].waits_for); });
    std::vector<std::size_t> ready(taken.begin(), taken.end());
    waiting.erase(taken.begin(), taken.end());
    return ready;
  };
  const auto are_there = [&](const Words& modules) {
    return std::ranges::all_of(
        modules, [&](const auto& module) { return fs::exists(modules_.path / (module + ".mod")); });
  };
  for (bool has_own_module = false; !waiting.empty();) {
    auto ready = take(are_there);
    const bool gives_up = ready.empty();
    const auto wants_own = [&](std::size_t i) { return has(attempts[i].waits_for, "fcuda"); };
    if (gives_up && std::ranges::any_of(waiting, wants_own) && !std::exchange(has_own_module, true)) {
      std::ranges::for_each(own_module, std::bind_front(&Flang::write_modules, this));
      continue;
    }
    // Those that lack only external modules come first, since the others may be waiting for them.
    if (ready.empty())
      ready = take([&](const Words& modules) { return are_there(without_external(modules)); });
    if (ready.empty()) ready = std::exchange(waiting, {});
    for_each_at_once(ready.size(), [&](std::size_t item) {
      const std::size_t i = ready[item];
      const fs::path outline = modules_.path / fmt::format("outline{}.f90", i);
      Attempt& last = attempts[i];
      last = gives_up && last.was_run ? Attempt{salvage(sources[i], outline), {}}
                                      : attempt(sources[i], last.was_run ? last.waits_for : Words{}, outline);
    });
    std::ranges::copy_if(ready, std::back_inserter(waiting),
                         [&](std::size_t i) { return !attempts[i].waits_for.empty(); });
  }
  Reading all;
  for (const auto& one : attempts) all.add(one.reading);
  return all;
}

}  // namespace fcuda::check
