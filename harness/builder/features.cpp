#include "builder/features.h"

#include <fmt/format.h>

#include "model/attempt.h"
#include "model/case.h"

namespace fcuda {
namespace {

// A directive is a comment unless the feature's flags turn it on.
const std::string directives_probe = R"(subroutine probe(x)
  !$ use omp_lib
  real :: x(8)
  !$omp target map(x)
  !$acc serial copy(x)
  x(1) = 1
  !$acc end serial
  !$omp end target
end subroutine
)";

const std::string mpi_probe = R"(subroutine probe(status)
  use mpi
  integer :: status
  call mpi_init(status)
end subroutine
)";

Feature probed(const Toolchain& toolchain, const Compiler& compiler, const fs::path& scratch,
               const std::string& name, const std::string& source, Feature feature) {
  make_empty_directory(scratch);
  write_file(scratch / "probe.f90", source);
  Words inputs{object_of("probe.f90")};
  append(inputs, feature.libraries);
  append(inputs, {"-Wl,--no-undefined", "-Wl,--allow-shlib-undefined"});
  for (const Words& command : {compiler.compile_command("probe.f90", feature.flags),
                               compiler.link_command(inputs, "probe.so", feature.flags, toolchain.cxx)}) {
    const Outcome outcome =
        attempt(compiler, command, scratch, toolchain.compile_limit, Verdict::compile_error);
    if (outcome.verdict == Verdict::pass) continue;
    const std::string cause =
        find_match(outcome.observed, ".*[Cc]annot.*")
            .value_or(find_match(outcome.observed, ".*[Ee]rror.*").value_or(first_line(outcome.observed)));
    feature.probe = {Verdict::skipped, "",
                     fmt::format("{} does not work with this compiler: {}", name, trim(cause))};
    break;
  }
  return feature;
}

Feature mpi_flags(const std::string& command) {
  Feature mpi;
  const Words words = shell_split(command);
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i].starts_with("-I")) mpi.flags.push_back(words[i]);
    if (find_match(words[i], "^(-L|-l|-Wl,|/)")) mpi.libraries.push_back(words[i]);
  }
  return mpi;
}

}  // namespace

std::map<std::string, Feature> probe_features(const Toolchain& toolchain, const Compiler& compiler,
                                              const fs::path& scratch) {
  std::map<std::string, Feature> features;
  for (const auto& [name, flags] : compiler.profile.features) {
    features[name] = probed(toolchain, compiler, scratch, name, directives_probe, {flags, {}, {}});
  }
  // Even without a wrapper on PATH, the compiler under test may be one.
  Feature& mpi = features[mpi_feature];
  mpi = probed(toolchain, compiler, scratch, "the MPI's Fortran module", mpi_probe,
               mpi_flags(toolchain.mpi_command));
  if (mpi.probe.verdict != Verdict::pass && toolchain.mpi_command.empty()) {
    mpi.probe.observed = "no MPI was found: mpifort was not on PATH when the build was configured";
  }
  return features;
}

}  // namespace fcuda
