#include "builder/callers.h"

#include <set>

#include "builder/callees.h"
#include "model/json.h"
#include "support/error.h"

namespace fcuda {
namespace {

std::string diagnostics(const Ending& ending) {
  constexpr std::size_t longest = 1500;
  std::string printed = ending.output;
  if (printed.size() > longest) {
    // The cause may follow pages of warnings or intermediate code.
    const auto cause = find_match(printed, "(^[^@].*[Ee]rror:.*|^[Ee]rror.*)");
    const auto line = cause ? printed.find("\n" + *cause) : std::string::npos;
    printed = printed.substr(line != std::string::npos ? line : 0, longest);
  }
  printed = trim(anonymise(printed));
  if (printed.empty()) return ending.describe();
  return ending.kind == Ending::Kind::exited ? printed : ending.describe() + "\n" + printed;
}

// The objects that a step made, in a fixed order.
Words objects_in(const fs::path& directory) {
  Words objects;
  for (const auto& file : std::set<fs::path>(fs::directory_iterator(directory), {})) {
    if (file.extension() == ".o") objects.push_back(file);
  }
  return objects;
}

class CallerBuild {
 public:
  CallerBuild(const Toolchain& toolchain, const Case& subject, const Compiler& compiler)
      : toolchain_(toolchain),
        subject_(subject),
        compiler_(compiler),
        root_(toolchain.layout.callers(subject.id, compiler.label)) {}

  void run() const {
    make_empty_directory(root_);
    const Outcome correct = compile(subject_.variants.front());
    Json record;
    for (const auto& variant : subject_.variants) {
      fs::create_directories(root_ / variant.name);
      const Outcome compiled = variant.is_pitfall() && has_own_objects(variant) ? compile(variant) : correct;
      for (const auto& [device, tools] : toolchain_.devices) {
        const bool links = compiled.verdict == Verdict::pass && subject_.id != module_id;
        const Outcome linked = links ? link(variant, device) : Outcome{};
        record[variant.name][device] = linked.verdict == Verdict::pass ? compiled : linked;
      }
    }
    write_json(toolchain_.layout.build_record(subject_.id, compiler_.label), record);
  }

 private:
  [[nodiscard]] bool has_own_objects(const Variant& variant) const {
    return variant.edits_any(subject_.callers) || variant.edits_any(subject_.descriptor_callees) ||
           subject_.is_cuda_fortran();
  }

  [[nodiscard]] Words language_flags(const Variant& variant) const {
    return subject_.is_cuda_fortran() ? compiler_.cuda_fortran_flags(variant.relocatable) : Words{};
  }

  [[nodiscard]] fs::path module_directory() const {
    return toolchain_.layout.callers(module_id, compiler_.label) / correct_variant;
  }

  [[nodiscard]] Outcome module_outcome() const {
    if (!subject_.uses_module) return {};
    return Json::parse(
        read_file(toolchain_.layout.build_record(module_id, compiler_.label)))[correct_variant][host_device];
  }

  [[nodiscard]] Outcome compile_fortran(const std::string& source, const Variant& variant) const {
    const fs::path directory = root_ / variant.name;
    Words flags = language_flags(variant);
    if (subject_.uses_module) flags.push_back("-I" + fs::relative(module_directory(), directory).string());
    return attempt(compiler_.compile_command(source, flags), directory, Verdict::compile_error);
  }

  [[nodiscard]] Outcome compile_optional(const Variant& variant) const {
    stage_sources(subject_, variant, subject_.optional_callers, root_ / variant.name);
    Words left_out;
    for (const auto& source : compiled_among(subject_.optional_callers)) {
      Outcome outcome = module_outcome();
      if (outcome.verdict == Verdict::pass) outcome = compile_fortran(source, variant);
      if (outcome.verdict == Verdict::pass) continue;
      fs::remove(root_ / variant.name / object_of(source));
      left_out.push_back(fmt::format("the ways in {} are left out ({}): {}", source, name_of(outcome.verdict),
                                     first_line(outcome.observed)));
    }
    return {Verdict::pass, "", join(left_out, "\n")};
  }

  [[nodiscard]] Outcome attempt(const Words& command, const fs::path& directory, Verdict refusal) const {
    const Ending ending = run_command(command, directory, toolchain_.compile_limit);
    if (ending.succeeded()) return {};
    const std::string expected = refusal == Verdict::link_error ? "the case links" : "the caller compiles";
    if (ending.kind == Ending::Kind::timed_out) {
      return {Verdict::timeout, expected,
              fmt::format("the compiler still ran after {} s", toolchain_.compile_limit.count())};
    }
    // A wrapper script reports its child's signal as 128 plus the number.
    const bool signalled = ending.kind == Ending::Kind::signalled || (ending.code > 128 && ending.code < 160);
    const bool crashed = signalled || find_match(ending.output, compiler_.profile.crash_message);
    return {crashed ? Verdict::compiler_crash : refusal, expected, diagnostics(ending)};
  }

  [[nodiscard]] Outcome check_syntax(const fs::path& directory) const {
    fs::copy(toolchain_.cudafor_declarations, directory);
    Words sources{toolchain_.cudafor_declarations.filename().string()};
    append(sources, compiled_among(subject_.callers));
    for (const auto& source : sources) {
      Outcome outcome = attempt(compiler_.check_command(source), directory, Verdict::compile_error);
      if (outcome.verdict != Verdict::pass) return outcome;
    }
    return {Verdict::syntax_only, "", "the front end accepts it, but generates no code for CUDA Fortran"};
  }

  [[nodiscard]] Outcome compile(const Variant& variant) const {
    const fs::path directory = root_ / variant.name;
    stage_sources(subject_, variant, subject_.callers, directory);
    if (subject_.is_cuda_fortran() && compiler_.profile.cuda_fortran_flags.empty()) {
      if (!compiler_.profile.cuda_fortran_check.empty()) return check_syntax(directory);
      return {Verdict::unsupported, "", compiler_.profile.name + " does not compile CUDA Fortran"};
    }
    const fs::path headers = toolchain_.layout.compiler(compiler_.label);
    if (!subject_.descriptor_callees.empty() && !fs::exists(headers / descriptor_header_name)) {
      return {Verdict::unsupported, "", "no " + descriptor_header_name + " came with this compiler"};
    }
    if (Outcome outcome = module_outcome();
        outcome.verdict != Verdict::pass && subject_.optional_callers.empty()) {
      return outcome;
    }
    for (const auto& source : compiled_among(subject_.callers)) {
      if (Outcome outcome = compile_fortran(source, variant); outcome.verdict != Verdict::pass)
        return outcome;
    }
    stage_sources(subject_, variant, subject_.descriptor_callees, directory);
    for (const auto& source : compiled_among(subject_.descriptor_callees)) {
      // The header belongs to the compiler under test, so a failure here is its verdict too.
      Outcome outcome = attempt(toolchain_.cxx_command(source, object_of(source), {"-I" + headers.string()}),
                                directory, Verdict::compile_error);
      if (outcome.verdict != Verdict::pass) return outcome;
    }
    return compile_optional(variant);
  }

  [[nodiscard]] Outcome link(const Variant& variant, const std::string& device) const {
    if (!variant.runs_on(device)) return {Verdict::skipped, "", "needs a GPU: " + variant.needs_gpu};
    const fs::path output = toolchain_.layout.library(subject_.id, compiler_.label, variant.name, device);
    const fs::path directory = output.parent_path();
    const bool has_module = subject_.uses_module && module_outcome().verdict == Verdict::pass;
    Words inputs = objects_in(root_ / (has_own_objects(variant) ? variant.name : correct_variant));
    if (has_module) append(inputs, objects_in(module_directory()));
    append(inputs, callee_objects(toolchain_, subject_, variant, device));
    // Some compiler drivers pass their arguments through a shell, so keep the build's own path out of them.
    for (auto& input : inputs) input = fs::relative(input, directory);

    const DeviceTools& tools = toolchain_.devices.at(device);
    if (has_module) append(inputs, tools.engine);
    append(inputs, tools.runtime);
    append(inputs, toolchain_.cxx_runtime);
    // Fail on a missing name as a program's link would, and keep a case's names from binding to libc's.
    append(inputs, {"-Wl,--no-undefined", "-Wl,--allow-shlib-undefined", "-Wl,-Bsymbolic"});
    return attempt(compiler_.link_command(inputs, output.filename(), language_flags(variant), toolchain_.cxx),
                   directory, Verdict::link_error);
  }

  const Toolchain& toolchain_;
  const Case& subject_;
  const Compiler& compiler_;
  fs::path root_;
};

}  // namespace

void build_callers(const Toolchain& toolchain, const Case& subject, const Compiler& compiler) {
  CallerBuild(toolchain, subject, compiler).run();
}

}  // namespace fcuda
