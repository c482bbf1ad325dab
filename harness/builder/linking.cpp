#include "builder/linking.h"

#include <fmt/format.h>

#include "builder/callees.h"
#include "model/attempt.h"
#include "model/recipe.h"

namespace fcuda {

Outcome Link::library(Words objects, bool with_engine) const {
  const fs::path output = toolchain.layout.library(subject.id, compiler.label, variant.name, device);
  const fs::path directory = output.parent_path();
  Words inputs = std::move(objects);
  if (!subject.expectation.empty()) inputs.push_back(expectation_object(toolchain, subject));
  const DeviceTools& tools = toolchain.devices.at(device);
  const Feature options = fortran_options(compiler, subject, variant);
  // The suite's own libraries get no run path, because the tree may move. The runner says where they are.
  if (with_engine) inputs.push_back(tools.engine);
  if (device == host_device) inputs.push_back(tools.runtime_library);
  // Some compiler drivers pass their arguments through a shell, so keep the build's own path out of them.
  for (auto& input : inputs) input = fs::relative(input, directory);
  append(inputs, tools.runtime);
  for (const auto& name : subject.libraries) append(inputs, toolchain.libraries.at(name));
  append(inputs, options.libraries);
  append(inputs, toolchain.cxx_runtime);
  // Fail on a missing name as a program's link would, and keep a case's names from binding to libc's.
  append(inputs, {"-Wl,--no-undefined", "-Wl,--allow-shlib-undefined", "-Wl,-Bsymbolic"});
  return attempt(compiler, compiler.link_command(inputs, output.filename(), options.flags, toolchain.cxx),
                 directory, toolchain.compile_limit, Verdict::link_error);
}

Outcome Link::program(const Words& objects) const {
  const fs::path directory =
      toolchain.layout.program(subject.id, compiler.label, variant.name, device).parent_path();
  stage_sources(subject, variant, subject.callees, directory);
  for (const auto& object : objects) fs::copy(object, directory);

  const fs::path runtime = toolchain.devices.at(device).runtime_library;
  std::string cuda_lib = runtime.parent_path();
  if (device == host_device) {
    // A linker script, so that -lcudart finds the stand-in.
    cuda_lib = "standin";
    fs::create_directory(directory / cuda_lib);
    write_file(directory / cuda_lib / "libcudart.so", fmt::format("INPUT(\"{}\")\n", runtime.string()));
  }
  const ScriptTools tools{
      shell_join(program_link_command(compiler, fortran_options(compiler, subject, variant))),
      shell_join(toolchain.cxx),
      shell_join(toolchain.nvcc),
      shell_join(toolchain.gpu_code),
      shell_join({cuda_lib}),
      device == host_device ? "" : shell_join({cuda_lib})};
  write_file(directory / "link.sh", link_script_text(compiler, subject, variant, tools));
  return attempt(compiler, {"bash", "link.sh"}, directory, toolchain.compile_limit, Verdict::link_error);
}

}  // namespace fcuda
