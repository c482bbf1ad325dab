#include <iostream>

#include "cli/commands.h"
#include "report/conformance.h"
#include "standin/launch_syntax.h"
#include "support/error.h"

namespace fcuda {
namespace {

// Writes one variant into a folder, with a script that builds it as the suite does.
class Reproducer {
 public:
  Reproducer(const Suite& suite, const ReproOptions& options, Compiler compiler)
      : suite_(suite), options_(options), directory_(options.directory), compiler_(std::move(compiler)) {
    std::tie(subject_, variant_) = suite.one_variant(options.variant);
    uses_cuda_ =
        subject_.is_cuda_fortran() || subject_.uses_module ||
        std::ranges::any_of(subject_.callees, [&](const auto& file) {
          return find_match(subject_.source(file, variant_), "cuda[A-Z_]|__global__|__device__").has_value();
        });
    on_gpu_ = options.device == gpu_device || !variant_.needs_gpu.empty();
  }

  CaseResult write() {
    if (on_gpu_ && suite_.toolkit.empty())
      throw Error("{} needs a CUDA toolkit, and this build has none", subject_.id);
    const std::string& device = on_gpu_ ? gpu_device : host_device;
    const CaseResult result = CaseRunner(suite_, compiler_, device,
                                         on_gpu_ ? probe_gpu(suite_, false) : GpuStatus{}, {options_.seed})
                                  .run(subject_, variant_);
    const Outcome built = suite_.build_outcome(subject_, compiler_, variant_, device);
    if (built.verdict == Verdict::unsupported)
      throw Error("there is nothing to reproduce: {}", built.observed);

    const bool compiles = built.verdict == Verdict::pass || built.verdict == Verdict::link_error;
    if (subject_.uses_module) add_callers(suite_.module(), {});
    add_callers(subject_, variant_);
    if (compiles) add_rest();
    write_script(result);
    return result;
  }

 private:
  void copy_kit(const std::string& name, const fs::path& to) const {
    fs::copy(suite_.layout.kit(name), directory_ / to);
  }

  // The script's variables are "$FC" and the like; everything else is quoted.
  void add_line(const Words& command) {
    Words words;
    for (const auto& word : command) words.push_back(word.starts_with("\"$") ? word : shell_join({word}));
    script_ += join(words, " ") + "\n";
  }

  [[nodiscard]] Words with_variable(Words command) const {
    std::ranges::replace(command, compiler_.executable, std::string("\"$FC\""));
    return command;
  }

  [[nodiscard]] Words language_flags() const {
    return subject_.is_cuda_fortran() ? compiler_.cuda_fortran_flags(variant_.relocatable) : Words{};
  }

  void add_callers(const Case& unit, const Variant& variant) {
    stage_sources(unit, variant, unit.callers, directory_);
    const bool only_checked = subject_.is_cuda_fortran() && language_flags().empty();
    if (only_checked) {
      copy_kit("cudafor", ".");
      add_line(with_variable(compiler_.check_command("cudafor.cuf")));
    }
    for (const auto& source : compiled_among(unit.callers)) {
      add_line(with_variable(only_checked ? compiler_.check_command(source)
                                          : compiler_.compile_command(source, language_flags())));
      objects_.push_back(object_of(source));
    }
  }

  void add_callee(const std::string& source) {
    Words command{"\"$CXX\"", "-std=c++20", "-O2", "-fPIC", "-I."};
    std::string compiled = source;
    if (source.ends_with(".c")) {
      command = {"\"$CC\"", "-O2", "-fPIC"};
    } else if (on_gpu_ && uses_cuda_) {
      command = {"\"$NVCC\"", "-std=c++20", "-O2", "-Xcompiler=-fPIC", "-I.", "-arch=native"};
      if (variant_.relocatable) command.emplace_back("-rdc=true");
      if (source.ends_with(".cu")) device_objects_.push_back(object_of(source));
    } else {
      if (uses_cuda_) append(command, {"-Istandin", "-include", "cuda_runtime.h"});
      if (source.ends_with(".cu")) {
        compiled = fs::path(source).replace_extension(".cpp");
        write_file(directory_ / compiled, rewrite_launches(read_file(directory_ / source)));
        fs::remove(directory_ / source);
      }
    }
    if (subject_.uses_module) command.emplace_back("-Iengine");
    append(command, {"-c", compiled, "-o", object_of(source)});
    add_line(command);
    objects_.push_back(object_of(source));
  }

  void add_rest() {
    Words files = subject_.callees;
    append(files, subject_.descriptor_callees);
    files.push_back(subject_.expectation);
    stage_sources(subject_, variant_, files, directory_);
    if (subject_.uses_module) {
      const Case module = suite_.module();
      stage_sources(module, {}, module.descriptor_callees, directory_);
      append(files, module.descriptor_callees);
    }
    copy_kit("checks", "fcuda");
    fs::rename(directory_ / "fcuda/repro_main.cpp", directory_ / "main.cpp");
    if (!subject_.descriptor_callees.empty() || subject_.uses_module) {
      fs::copy(suite_.layout.compiler(compiler_.label) / descriptor_header_name, directory_);
    }
    for (const auto& source : compiled_among(files)) add_callee(source);
    if (variant_.device_link && !device_objects_.empty()) {
      Words command{"\"$NVCC\"", "-arch=native", "-Xcompiler=-fPIC", "-dlink", "-o", "device_link.o"};
      append(command, device_objects_);
      add_line(command);
      objects_.emplace_back("device_link.o");
    }
    add_line(with_variable(compiler_.link_command(objects_, "libcase.so", language_flags(), {"\"$CXX\""})));

    std::string link =
        fmt::format("{} -std=c++20 -O2 -I. -DSEED={} main.cpp",
                    on_gpu_ && uses_cuda_ ? "\"$NVCC\" -cudart shared" : "\"$CXX\"", options_.seed);
    if (subject_.uses_module) {
      copy_kit("engine", "engine");
      link += " engine/*.cpp";
    }
    if (uses_cuda_ && !on_gpu_) {
      copy_kit("standin", "standin");
      link += " -Istandin standin/*.cpp";
    }
    script_ += link + " -L. -lcase -Xlinker -rpath -Xlinker \"$PWD\" -o repro\n./repro\n";
  }

  void write_script(const CaseResult& result) const {
    const std::string name = bare_name(compiler_.executable);
    const std::string summary = fmt::format(
        "{}\n{} {} {}: {}\n{}\n{}Source: {} ({})\n", subject_.title, compiler_.profile.name,
        compiler_.version, shell_join(compiler_.flags), name_of(result.verdict), detail_of(result),
        wrap("Rule: " + subject_.rule, ""), subject_.reference, subject_.basis);
    const fs::path script = directory_ / "build.sh";
    write_file(
        script,
        fmt::format("#!/bin/sh\n{}set -ex\ncd \"$(dirname \"$0\")\"\n[ -n \"$FC\" ] || FC={}\n"
                    ": \"${{CC:=cc}}\" \"${{CXX:=c++}}\" \"${{NVCC:=nvcc}}\"\n{}",
                    indent_lines(summary, "# "),
                    shell_join({find_executable(name) == compiler_.executable ? name : compiler_.executable}),
                    script_));
    fs::permissions(script, fs::perms::owner_exec, fs::perm_options::add);
  }

  const Suite& suite_;
  const ReproOptions& options_;
  fs::path directory_;
  Compiler compiler_;
  Case subject_;
  Variant variant_;
  bool uses_cuda_ = false;
  bool on_gpu_ = false;
  Words objects_;
  Words device_objects_;
  std::string script_;
};

}  // namespace

int repro_command(const Suite& suite, const ReproOptions& options) {
  const auto compilers = suite.compilers(options.compiler.empty() ? Words{} : Words{options.compiler});
  Words labels;
  for (const auto& compiler : compilers) labels.push_back(compiler.label);
  if (compilers.size() > 1) throw Error("choose one compiler with --compiler: {}", join(labels, ", "));
  if (fs::exists(options.directory) &&
      !(fs::is_directory(options.directory) && fs::is_empty(options.directory))) {
    throw Error("{} exists and is not an empty folder; nothing was written", options.directory);
  }
  const CaseResult result = Reproducer(suite, options, compilers.front()).write();
  std::cout << fmt::format("{} with {}: {}\n{}To build and run it: {}\n", result.name(), result.compiler,
                           name_of(result.verdict), indent_lines(detail_of(result), "    "),
                           shell_join({"sh", (fs::path(options.directory) / "build.sh").string()}));
  return exit_fine;
}

}  // namespace fcuda
