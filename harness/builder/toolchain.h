#pragma once

#include <map>
#include <string>

#include "model/layout.h"
#include "support/process.h"

namespace fcuda {

// How to build for the GPU, or for the host stand-in.
struct DeviceTools {
  Words include_flags;
  fs::path runtime_library;
  Words runtime;    // link arguments for the toolkit's runtime
  fs::path engine;  // the fcuda module's
};

// What Meson found, from toolchain.json.
struct Toolchain {
  explicit Toolchain(const fs::path& file);

  Layout layout;
  Words cc;
  Words cxx;
  Words nvcc;
  Words gpu_code;  // nvcc's option for the architectures
  std::string readelf;
  std::string objcopy;
  Words include_flags;
  Words cxx_runtime;
  Words profile_directories;
  fs::path cudafor_declarations;
  fs::path shared_folder;  // holds the manifest of the C++ that is compiled once
  Seconds compile_limit{};
  std::map<std::string, DeviceTools> devices;
  std::map<std::string, Words> libraries;  // the toolkit's, with no link arguments if not installed
  std::string mpi_command;                 // what the MPI's Fortran wrapper would run; empty without one

  [[nodiscard]] Words cxx_command(const std::string& source, const std::string& object,
                                  const Words& flags) const;
};

// For our own code: unlike a failure of the Fortran compiler, a failure here breaks the build.
void run_or_throw(const Words& command, const fs::path& directory);

}  // namespace fcuda
