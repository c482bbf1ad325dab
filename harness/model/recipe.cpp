#include "model/recipe.h"

#include <fmt/format.h>

namespace fcuda {

Feature fortran_options(const Compiler& compiler, const Case& subject, const Variant& variant) {
  Words features = variant.features;
  for (const auto& name : subject.optional_features) {
    if (compiler.feature_set({name}).probe.verdict == Verdict::pass) features.push_back(name);
  }
  Feature options = compiler.feature_set(features);
  if (subject.is_cuda_fortran()) append(options.flags, compiler.cuda_fortran_flags(variant.relocatable));
  if (subject.is_program() && compiler.runtime.empty() &&
      contains(subject.source(subject.link_script, subject.variants.front()), "FORTRAN_RUNTIME")) {
    options.probe = {Verdict::skipped, "", "this compiler's run-time libraries were not found"};
  }
  return options;
}

Words program_link_command(const Compiler& compiler, const Feature& options) {
  auto values = compiler.placeholders();
  append(values["flags"], options.flags);
  return expand(compiler.profile.link_program, values);
}

std::string link_script_text(const Compiler& compiler, const Case& subject, const Variant& variant,
                             const ScriptTools& tools) {
  Words runtime;
  for (const fs::path file : compiler.runtime) {
    append(runtime, {"-Xlinker", file});  // nvcc refuses a versioned library as an input
    if (contains(file.filename().string(), ".so"))
      append(runtime, {"-Xlinker", "-rpath", "-Xlinker", file.parent_path()});
  }
  // A Fortran compiler from elsewhere may bring an older C library than the shared libraries were built for.
  return fmt::format(R"(set -e
CUDA_LIB={3}
FORTRAN_RUNTIME=({5})
RUN_PATH={4}
fortran() {{ {0} "$@" {6} ${{RUN_PATH:+"-Wl,-rpath,$RUN_PATH"}} -Wl,--allow-shlib-undefined; }}
cxx() {{ {1} "$@" ${{RUN_PATH:+"-Wl,-rpath,$RUN_PATH"}}; }}
GPU_CODE={8}
nvcc() {{ command {2} "$GPU_CODE" "$@" ${{RUN_PATH:+-Xlinker "-rpath=$RUN_PATH"}}; }}

{7})",
                     tools.fortran, tools.cxx, tools.nvcc, tools.cuda_lib, tools.run_path,
                     shell_join(runtime), shell_join(compiler.feature_set(variant.features).libraries),
                     subject.source(subject.link_script, variant), tools.gpu_code);
}

Words launcher_of(const Variant& variant) {
  return has(variant.features, mpi_feature) ? Words{"mpiexec", "-n", "2"} : Words{};
}

}  // namespace fcuda
