// One step of the suite's build. Ninja schedules the steps; this tool knows a case's variants.
//   fcuda-build TOOLCHAIN STAMP compiler    REQUEST
//   fcuda-build TOOLCHAIN STAMP kit         NAME FILE...
//   fcuda-build TOOLCHAIN STAMP expectation ID FOLDER
//   fcuda-build TOOLCHAIN STAMP callees     ID FOLDER DEVICE
//   fcuda-build TOOLCHAIN STAMP callers     ID FOLDER LABEL

#include <iostream>

#include "builder/callees.h"
#include "builder/callers.h"
#include "builder/features.h"
#include "model/suite.h"
#include "support/error.h"

namespace fcuda {
namespace {

void record_compiler(const Toolchain& toolchain, const std::string& request) {
  Compiler compiler = identify_compiler(request, load_profiles(toolchain.profile_directories));
  const fs::path directory = toolchain.layout.compiler(compiler.label);
  make_empty_directory(directory);
  // Copied alone: the compiler's other headers must not replace the C++ compiler's.
  if (const auto header = find_descriptor_header(compiler, directory / "probe")) {
    write_file(directory / descriptor_header_name, read_file(*header));
  }
  compiler.runtime = find_runtime(compiler, directory / "probe");
  compiler.features = probe_features(toolchain, compiler, directory / "probe");
  save_compiler(toolchain.layout, compiler);
}

void fill_kit(const fs::path& directory, const Words& files) {
  make_empty_directory(directory);
  for (const auto& file : files) write_file(directory / bare_name(file), read_file(file));
}

// Returns the files that the step read.
Words build_case(const Toolchain& toolchain, const std::string& step, const Case& subject,
                 const std::string& target) {
  if (step == "expectation") {
    build_expectation(toolchain, subject);
    return subject.files();
  }
  if (step == "callees") {
    build_callees(toolchain, subject, target);
    return subject.callees;
  }
  build_callers(toolchain, subject, load_compiler(toolchain.layout, target));
  return {};  // it runs after the other two steps, which cover every file
}

std::string escape_for_ninja(const fs::path& path) {
  return replace_all(replace_all(replace_all(path.string(), "$", "$$"), "#", "\\#"), " ", "\\ ");
}

void build(const Words& arguments) {
  const Toolchain toolchain(arguments.at(1));
  const std::string& stamp = arguments.at(2);
  std::string dependencies = escape_for_ninja(stamp) + ":";
  if (arguments.at(3) == "compiler") {
    record_compiler(toolchain, arguments.at(4));
  } else if (arguments.at(3) == "kit") {
    fill_kit(toolchain.layout.kit(arguments.at(4)), {arguments.begin() + 5, arguments.end()});
  } else {
    const Case subject = load_case(arguments.at(4), arguments.at(5));
    Words files = build_case(toolchain, arguments.at(3), subject, arguments.back());
    files.push_back(manifest_name);
    for (const auto& file : files)
      dependencies += " " + escape_for_ninja(fs::canonical(subject.folder / file));
    write_file(stamp + ".d", dependencies + "\n");
  }
  write_file(stamp, "");
}

}  // namespace
}  // namespace fcuda

int main(int count, char** arguments) try {
  fcuda::build({arguments, arguments + count});
} catch (const std::exception& error) {
  std::cerr << "fcuda-build: " << error.what() << '\n';
  return fcuda::exit_cannot_work;
}
