#include "builder/callees.h"

#include "model/compiler.h"
#include "standin/launch_syntax.h"
#include "support/error.h"

namespace fcuda {
namespace {

const std::string device_link_object = "device_link.o";

// A pitfall that leaves the callees alone shares the correct variant's objects.
bool has_own_callees(const Case& subject, const Variant& variant) {
  const Variant& correct = subject.variants.front();
  return !variant.is_pitfall() || variant.edits_any(subject.callees) ||
         variant.relocatable != correct.relocatable;
}

bool is_prebuilt(const Toolchain& toolchain, const Case& subject, const Variant& variant,
                 const std::string& file) {
  static const Case shared = load_case(shared_id, toolchain.shared_folder);
  const auto is_it = [&](const std::string& one) {
    return bare_name(one) == bare_name(file) && fs::equivalent(shared.folder / one, subject.folder / file);
  };
  return subject.id != shared_id && std::ranges::any_of(shared.callees, is_it) &&
         !variant.edits_any({file}) && !variant.relocatable;
}

// Reading the header is half of an expectation's compile time. A compiler that cannot use this ignores it.
fs::path precompiled_headers(const Toolchain& toolchain) { return toolchain.layout.root / "precompiled"; }

void precompile_trial_header(const Toolchain& toolchain) {
  const fs::path directory = precompiled_headers(toolchain);
  make_empty_directory(directory / "fcuda");
  write_file(directory / "header.h", "#include <fcuda/trial.h>\n");
  run_or_throw(toolchain.cxx_command("header.h", "fcuda/trial.h.gch", {"-x", "c++-header"}), directory);
}

void require_known_names(const Toolchain& toolchain, const Case& subject) {
  const auto require_among = [&](const Words& names, const Words& known, const char* kind) {
    for (const auto& name : names) {
      if (has(known, name)) continue;
      throw Error("{}: there is no {} '{}'.{} There are: {}", (subject.folder / manifest_name).string(), kind,
                  name, suggest(name, known), join(known, ", "));
    }
  };
  Words libraries;
  for (const auto& [name, arguments] : toolchain.libraries) libraries.push_back(name);
  require_among(subject.libraries, libraries, "library");
  Words wanted = subject.optional_features;
  for (const auto& variant : subject.variants) append(wanted, variant.features);
  if (wanted.empty()) return;
  Words features{mpi_feature};
  for (const auto& profile : load_profiles(toolchain.profile_directories)) {
    for (const auto& [name, flags] : profile.features) add_once(features, name);
  }
  require_among(wanted, features, "feature");
}

fs::path prebuilt_object(const Toolchain& toolchain, const std::string& file, const std::string& device) {
  return toolchain.layout.callees(shared_id, device) / correct_variant / object_of(file);
}

bool needs_device_link(const Case& subject, const Variant& variant, const std::string& device) {
  // A program's script does its own.
  return device == gpu_device && variant.device_link && !compiled_among(subject.callees).empty() &&
         !subject.is_program();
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
  if (source.ends_with(".cu")) append(command, toolchain.gpu_code);
  if (source.ends_with(".cu") && variant.relocatable) command.emplace_back("-rdc=true");
  append(command, toolchain.include_flags);
  append(command, {"-c", source, "-o", object_of(source)});
  return command;
}

}  // namespace

void build_expectation(const Toolchain& toolchain, const Case& subject) {
  require_known_names(toolchain, subject);
  if (subject.id == shared_id) precompile_trial_header(toolchain);
  const fs::path sources = toolchain.layout.sources(subject.id);
  make_empty_directory(sources);
  for (const auto& variant : subject.variants) {
    stage_sources(subject, variant, subject.files(), sources / variant.name);
  }
  write_file(sources / correct_variant / manifest_name, read_file(subject.folder / manifest_name));
  if (subject.expectation.empty()) return;
  if (!is_prebuilt(toolchain, subject, {}, subject.expectation)) {
    const std::string source = bare_name(subject.expectation);
    const Words flags{"-I" + precompiled_headers(toolchain).string()};
    run_or_throw(toolchain.cxx_command(source, object_of(source), flags), sources / correct_variant);
  }
  if (subject.is_program()) {
    Words link = toolchain.cxx;
    append(link, {"-shared", expectation_object(toolchain, subject), "-o",
                  toolchain.layout.expectation(subject.id)});
    run_or_throw(link, sources);
  }
}

void build_callees(const Toolchain& toolchain, const Case& subject, const std::string& device) {
  const fs::path root = toolchain.layout.callees(subject.id, device);
  make_empty_directory(root);
  if (!missing_library(toolchain, subject).empty()) return;
  for (const auto& variant : subject.variants) {
    if (!has_own_callees(subject, variant) || !variant.runs_on(device)) {
      continue;
    }
    const fs::path directory = root / variant.name;
    stage_sources(subject, variant, subject.callees, directory);
    Words device_link = toolchain.nvcc;
    append(device_link, toolchain.gpu_code);
    append(device_link, {"-dlink", "-o", device_link_object});
    Words own = subject.callees;
    std::erase_if(own, [&](const auto& file) { return is_prebuilt(toolchain, subject, variant, file); });
    for (const auto& source : compiled_among(own)) {
      if (source.ends_with(".cu") && device == host_device) {
        write_file(directory / (source + ".cpp"), rewrite_launches(read_file(directory / source)));
      }
      run_or_throw(compile_command(toolchain, variant, device, source), directory);
      if (source.ends_with(".cu")) device_link.push_back(object_of(source));
    }
    if (needs_device_link(subject, variant, device)) run_or_throw(device_link, directory);
  }
}

Words callee_objects(const Toolchain& toolchain, const Case& subject, const Variant& variant,
                     const std::string& device) {
  const fs::path directory = toolchain.layout.callees(subject.id, device) /
                             (has_own_callees(subject, variant) ? variant.name : correct_variant);
  Words objects;
  for (const auto& file : subject.callees) {
    if (compiled_among({file}).empty()) continue;
    objects.push_back(is_prebuilt(toolchain, subject, variant, file)
                          ? prebuilt_object(toolchain, file, device)
                          : directory / object_of(file));
  }
  if (needs_device_link(subject, variant, device)) objects.push_back(directory / device_link_object);
  return objects;
}

fs::path expectation_object(const Toolchain& toolchain, const Case& subject) {
  if (is_prebuilt(toolchain, subject, {}, subject.expectation))
    return prebuilt_object(toolchain, subject.expectation, host_device);
  return toolchain.layout.sources(subject.id) / correct_variant / object_of(subject.expectation);
}

std::string missing_library(const Toolchain& toolchain, const Case& subject) {
  for (const auto& name : subject.libraries) {
    if (!toolchain.libraries.contains(name) || toolchain.libraries.at(name).empty()) return name;
  }
  return {};
}

}  // namespace fcuda
