#include "builder/callers.h"

#include "builder/callees.h"
#include "model/json.h"
#include "support/error.h"

namespace fcuda {
namespace {

std::string diagnostics(const Ending& ending) {
  constexpr std::size_t longest = 2000;
  const std::string printed = trim(anonymise(ending.output.substr(0, longest)));
  if (printed.empty()) return ending.describe();
  return ending.kind == Ending::Kind::exited ? printed : ending.describe() + "\n" + printed;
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
        record[variant.name][device] = compiled.verdict == Verdict::pass ? link(variant, device) : compiled;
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
    for (const auto& source : compiled_among(subject_.callers)) {
      Outcome outcome =
          attempt(compiler_.compile_command(source, language_flags(variant)), directory, Verdict::compile_error);
      if (outcome.verdict != Verdict::pass) return outcome;
    }
    stage_sources(subject_, variant, subject_.descriptor_callees, directory);
    for (const auto& source : compiled_among(subject_.descriptor_callees)) {
      // The header belongs to the compiler under test, so a failure here is its verdict too.
      Outcome outcome = attempt(toolchain_.cxx_command(source, object_of(source), {"-I" + headers.string()}),
                                directory, Verdict::compile_error);
      if (outcome.verdict != Verdict::pass) return outcome;
    }
    return {};
  }

  [[nodiscard]] Outcome link(const Variant& variant, const std::string& device) const {
    if (auto reason = reason_to_skip(toolchain_, subject_, variant, device); !reason.empty()) {
      return {Verdict::skipped, "", reason};
    }
    const fs::path output = toolchain_.layout.library(subject_.id, compiler_.label, variant.name, device);
    const fs::path directory = output.parent_path();
    const fs::path objects = root_ / (has_own_objects(variant) ? variant.name : correct_variant);
    Words inputs;
    for (const Words& files : {subject_.callers, subject_.descriptor_callees}) {
      for (const auto& source : compiled_among(files)) inputs.push_back(objects / object_of(source));
    }
    append(inputs, callee_objects(toolchain_, subject_, variant, device));
    // Some compiler drivers pass their arguments through a shell, so keep the build's own path out of them.
    for (auto& input : inputs) input = fs::relative(input, directory);

    const DeviceTools& tools = toolchain_.devices.at(device);
    for (const auto& name : subject_.libraries) inputs.push_back(tools.libraries.at(name));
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
