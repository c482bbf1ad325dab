// Meson compiles and runs this while it configures, to learn which compilers to make targets for.
// It prints lines of tab-separated fields:
//   compiler LABEL REQUEST EXECUTABLE PROFILE DESCRIPTION
//   known    LABEL CASE
//   note     TEXT

#include <iostream>

#include "model/compiler.h"
#include "support/error.h"
#include "support/process.h"

namespace fcuda {
namespace {

void print_line(const Words& fields) { std::cout << replace_all(join(fields, "\t"), "\n", " ") << '\n'; }

void print_compiler(const Compiler& compiler) {
  // With the executable's full path, so that the build does not depend on PATH.
  Words words{compiler.executable};
  words.insert(words.end(), compiler.flags.begin() + std::ssize(compiler.profile.default_flags),
               compiler.flags.end());
  const std::string request = compiler.label + "=" + shell_join(words);
  print_line({"compiler", compiler.label, request, compiler.executable, compiler.profile.file.string(),
              fmt::format("{} {}, {}", compiler.profile.name, compiler.version, shell_join(compiler.flags))});
  Words cases;
  for (const auto& bug : compiler.profile.known_bugs) {
    for (const auto& id : bug.cases) add_once(cases, id);
  }
  for (const auto& id : cases) {
    if (compiler.known_bug(id)) print_line({"known", compiler.label, id});
  }
}

void configure(const fs::path& directory) {
  const auto lines_of = [&](const char* name) { return split(read_file(directory / name), '\n'); };
  const auto profiles = load_profiles(lines_of("profile_directories.txt"));
  const Words asked_for = lines_of("requests.txt");
  Words labels;
  for (const auto& request : asked_for.empty() ? find_compilers(profiles, path_directories()) : asked_for) {
    try {
      const Compiler compiler = identify_compiler(request, profiles);
      if (has(labels, compiler.label)) {
        throw Error("two compilers are labelled '{}': write LABEL=COMMAND to tell them apart",
                    compiler.label);
      }
      require_working(compiler, lines_of("cxx.txt"), directory / "probe");
      labels.push_back(compiler.label);
      print_compiler(compiler);
    } catch (const Error& error) {
      if (!asked_for.empty()) throw;
      print_line({"note", fmt::format("Left out: {}", error.what())});
    }
  }
  if (labels.empty()) throw Error("no working Fortran compiler is on PATH; name one with -Dcompilers");
}

}  // namespace
}  // namespace fcuda

int main() try { fcuda::configure(FCUDA_CONFIGURE_DIRECTORY); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return fcuda::exit_cannot_work;
}
