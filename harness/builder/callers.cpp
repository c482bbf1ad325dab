#include "builder/callers.h"

#include <set>

#include "builder/callees.h"
#include "builder/linking.h"
#include "builder/mutation.h"
#include "model/attempt.h"
#include "model/json.h"
#include "model/recipe.h"
#include "support/error.h"

namespace fcuda {
namespace {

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
        root_(toolchain.layout.callers(subject.id, compiler.label)) {
    if (!subject.uses_module) return;
    const Json record = Json::parse(read_file(toolchain.layout.build_record(module_id, compiler.label)));
    module_outcome_ = record[correct_variant][host_device];
  }

  void run() const {
    make_empty_directory(root_);
    const Outcome correct = compile(subject_.variants.front());
    Json record;
    const auto finish = [&](const Variant& variant, const std::string& device, const Outcome& compiled) {
      fs::create_directories(root_ / variant.name);
      const bool links =
          compiled.verdict == Verdict::pass && subject_.id != module_id && !variant.must_be_rejected();
      const Outcome linked = links ? link(variant, device) : Outcome{};
      record[variant.name][device] = linked.verdict == Verdict::pass ? compiled : linked;
    };
    for (const auto& variant : subject_.variants) {
      const Outcome compiled = variant.is_pitfall() && has_own_objects(variant) ? compile(variant) : correct;
      for (const auto& [device, tools] : toolchain_.devices) finish(variant, device, compiled);
    }
    if (!subject_.expectation.empty() && toolchain_.devices.contains(subject_.mutant_device())) {
      finish(subject_.mutant(), subject_.mutant_device(), correct);
    }
    write_json(toolchain_.layout.build_record(subject_.id, compiler_.label), record);
  }

 private:
  [[nodiscard]] bool has_own_objects(const Variant& variant) const {
    const Variant& correct = subject_.variants.front();
    return variant.edits_any(subject_.callers) || variant.edits_any(subject_.descriptor_callees) ||
           variant.foreign_descriptor_header || variant.features != correct.features ||
           (subject_.is_cuda_fortran() && !variant.is_mutant());
  }

  [[nodiscard]] fs::path module_directory() const {
    return toolchain_.layout.callers(module_id, compiler_.label) / correct_variant;
  }

  [[nodiscard]] Outcome try_compile(const Words& command, const fs::path& directory) const {
    return attempt(compiler_, command, directory, toolchain_.compile_limit, Verdict::compile_error);
  }

  [[nodiscard]] Outcome compile_fortran(const std::string& source, const Variant& variant) const {
    const fs::path directory = root_ / variant.name;
    Words flags = fortran_options(compiler_, subject_, variant).flags;
    if (subject_.uses_module) flags.push_back("-I" + fs::relative(module_directory(), directory).string());
    return try_compile(compiler_.compile_command(source, flags), directory);
  }

  [[nodiscard]] Outcome compile_optional(const Variant& variant) const {
    stage_sources(subject_, variant, subject_.optional_callers, root_ / variant.name);
    Words left_out;
    for (const auto& source : compiled_among(subject_.optional_callers)) {
      Outcome outcome = module_outcome_;
      if (outcome.verdict == Verdict::pass) outcome = compile_fortran(source, variant);
      if (outcome.verdict == Verdict::pass) continue;
      fs::remove(root_ / variant.name / object_of(source));
      left_out.push_back(fmt::format("the ways in {} are left out ({}): {}", source, name_of(outcome.verdict),
                                     first_line(outcome.observed)));
    }
    return {Verdict::pass, "", join(left_out, "\n")};
  }

  [[nodiscard]] Outcome check_syntax(const fs::path& directory) const {
    fs::copy(toolchain_.cudafor_declarations, directory);
    Words sources{toolchain_.cudafor_declarations.filename().string()};
    append(sources, compiled_among(subject_.callers));
    for (const auto& source : sources) {
      Outcome outcome = try_compile(compiler_.check_command(source), directory);
      if (outcome.verdict != Verdict::pass) return outcome;
    }
    return {Verdict::syntax_only, "", "the front end accepts it, but generates no code for CUDA Fortran"};
  }

  // Copies what the correct variant made of the callers before a pitfall's first edit, and returns the
  // others.
  [[nodiscard]] Words reuse_leading_objects(const Variant& variant) const {
    const Words& callers = subject_.callers;
    if (!variant.is_pitfall() || variant.features != subject_.variants.front().features ||
        subject_.is_cuda_fortran())
      return callers;
    auto rest = callers.begin();
    for (; rest != callers.end() && !variant.edits_any({*rest}); ++rest) {
      std::error_code not_compiled;
      if (!fs::copy_file(root_ / correct_variant / object_of(*rest), root_ / variant.name / object_of(*rest),
                         not_compiled))
        break;
    }
    for (const auto& file : fs::directory_iterator(root_ / correct_variant)) {
      if (file.path().extension() == ".mod") fs::copy(file, root_ / variant.name);
    }
    return {rest, callers.end()};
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
    if (const std::string name = missing_library(toolchain_, subject_); !name.empty()) {
      return {Verdict::skipped, "", fmt::format("the CUDA toolkit's lib{} was not found", name)};
    }
    if (Outcome probe = fortran_options(compiler_, subject_, variant).probe; probe.verdict != Verdict::pass)
      return probe;
    if (module_outcome_.verdict != Verdict::pass && subject_.optional_callers.empty()) return module_outcome_;
    for (const auto& source : compiled_among(reuse_leading_objects(variant))) {
      if (Outcome outcome = compile_fortran(source, variant); outcome.verdict != Verdict::pass)
        return outcome;
    }
    stage_sources(subject_, variant, subject_.descriptor_callees, directory);
    for (const auto& source : compiled_among(subject_.descriptor_callees)) {
      // The header belongs to the compiler under test, so a failure here is its verdict too.
      const Words flags = variant.foreign_descriptor_header ? Words{} : Words{"-I" + headers.string()};
      Outcome outcome = try_compile(toolchain_.cxx_command(source, object_of(source), flags), directory);
      if (outcome.verdict != Verdict::pass) return outcome;
    }
    return compile_optional(variant);
  }

  [[nodiscard]] Outcome link(const Variant& variant, const std::string& device) const {
    if (!variant.runs_on(device)) return {Verdict::skipped, "", "needs a GPU: " + variant.needs_gpu};
    const bool has_module = subject_.uses_module && module_outcome_.verdict == Verdict::pass;
    Words objects = objects_in(root_ / (has_own_objects(variant) ? variant.name : correct_variant));
    if (has_module) append(objects, objects_in(module_directory()));
    append(objects, callee_objects(toolchain_, subject_, variant, device));
    if (variant.is_mutant()) objects = with_idle_callees(toolchain_, objects, root_ / variant.name);
    if (objects.empty()) return {Verdict::skipped, "", "no call could be changed in this compiler's objects"};
    const Link link{toolchain_, subject_, compiler_, variant, device};
    return subject_.is_program() ? link.program(objects) : link.library(objects, has_module);
  }

  const Toolchain& toolchain_;
  const Case& subject_;
  const Compiler& compiler_;
  fs::path root_;
  Outcome module_outcome_;
};

}  // namespace

void build_callers(const Toolchain& toolchain, const Case& subject, const Compiler& compiler) {
  CallerBuild(toolchain, subject, compiler).run();
}

}  // namespace fcuda
