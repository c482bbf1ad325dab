#include "builder/callees.h"

#include "model/compiler.h"
#include "standin/launch_syntax.h"

namespace fcuda {
namespace {

const std::string device_link_object = "device_link.o";

// A pitfall that leaves the callees alone shares the correct variant's objects.
bool has_own_callees(const Case& subject, const Variant& variant) {
  const Variant& correct = subject.variants.front();
  return !variant.is_pitfall() || variant.edits_any(subject.callees) ||
         variant.relocatable != correct.relocatable;
}

bool needs_device_link(const Case& subject, const Variant& variant, const std::string& device) {
  return device == gpu_device && variant.device_link && !compiled_among(subject.callees).empty();
}

Words compile_command(const Toolchain& toolchain, const Variant& variant, const std::string& device,
                      const std::string& source) {
  Words flags = toolchain.devices.at(device).include_flags;
  if (source.ends_with(".cpp")) return toolchain.cxx_command(source, object_of(source), flags);
  if (source.ends_with(".cu") && device == host_device) {
    append(flags, {"-include", "cuda_runtime.h"});
    return toolchain.cxx_command(source + ".cpp", object_of(source), flags);
  }
  Words command = source.ends_with(".c") ? toolchain.cc : toolchain.nvcc;
  if (source.ends_with(".c")) append(command, {"-O2", "-fPIC", "-Wall"});
  if (source.ends_with(".cu") && variant.relocatable) command.emplace_back("-rdc=true");
  append(command, toolchain.include_flags);
  append(command, {"-c", source, "-o", object_of(source)});
  return command;
}

}  // namespace

void build_expectation(const Toolchain& toolchain, const Case& subject) {
  const fs::path sources = toolchain.layout.sources(subject.id);
  make_empty_directory(sources);
  for (const auto& variant : subject.variants) {
    stage_sources(subject, variant, subject.files(), sources / variant.name);
  }
  write_file(sources / correct_variant / manifest_name, read_file(subject.folder / manifest_name));
  if (subject.expectation.empty()) return;
  const std::string source = bare_name(subject.expectation);
  run_or_throw(toolchain.cxx_command(source, object_of(source), {}), sources / correct_variant);
}

void build_callees(const Toolchain& toolchain, const Case& subject, const std::string& device) {
  const fs::path root = toolchain.layout.callees(subject.id, device);
  make_empty_directory(root);
  for (const auto& variant : subject.variants) {
    if (!has_own_callees(subject, variant) || !variant.runs_on(device)) {
      continue;
    }
    const fs::path directory = root / variant.name;
    stage_sources(subject, variant, subject.callees, directory);
    Words device_link = toolchain.nvcc;
    append(device_link, {"-dlink", "-o", device_link_object});
    for (const auto& source : compiled_among(subject.callees)) {
      if (source.ends_with(".cu") && device == host_device) {
        write_file(directory / (source + ".cpp"), rewrite_launches(read_file(directory / source)));
      }
      run_or_throw(compile_command(toolchain, variant, device, source), directory);
      device_link.push_back(object_of(source));
    }
    if (needs_device_link(subject, variant, device)) run_or_throw(device_link, directory);
  }
}

Words callee_objects(const Toolchain& toolchain, const Case& subject, const Variant& variant,
                     const std::string& device) {
  const fs::path directory = toolchain.layout.callees(subject.id, device) /
                             (has_own_callees(subject, variant) ? variant.name : correct_variant);
  Words objects;
  for (const auto& source : compiled_among(subject.callees)) objects.push_back(directory / object_of(source));
  if (needs_device_link(subject, variant, device)) objects.push_back(directory / device_link_object);
  if (!subject.expectation.empty()) {
    objects.push_back(toolchain.layout.sources(subject.id) / correct_variant /
                      object_of(subject.expectation));
  }
  return objects;
}

}  // namespace fcuda
