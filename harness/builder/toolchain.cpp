#include "builder/toolchain.h"

#include "model/json.h"
#include "support/error.h"

namespace fcuda {

Toolchain::Toolchain(const fs::path& file) : layout{fs::absolute(file).parent_path()} {
  const Json found = Json::parse(read_file(file));
  cc = lines_at(found, "cc");
  cxx = lines_at(found, "cxx");
  nvcc = lines_at(found, "nvcc");
  gpu_code = lines_at(found, "gpu_code");
  readelf = found.at("readelf");
  objcopy = found.at("objcopy");
  mpi_command = found.at("mpi_command");
  for (const auto& name : lines_at(found, "libraries")) libraries[name] = lines_at(found, "library." + name);
  include_flags = lines_at(found, "include_flags");
  cxx_runtime = lines_at(found, "cxx_runtime");
  profile_directories = lines_at(found, "profile_directories");
  cudafor_declarations = found.at("cudafor_declarations").get<std::string>();
  shared_folder = found.at("shared_folder").get<std::string>();
  compile_limit = Seconds(found.at("compile_timeout").get<double>());
  for (const auto& device : lines_at(found, "devices")) {
    DeviceTools& tools = devices[device];
    tools.include_flags = lines_at(found, device + ".include_flags");
    tools.runtime_library = found.at(device + ".runtime_library").get<std::string>();
    tools.runtime = lines_at(found, device + ".runtime");
    tools.engine = found.at(device + ".engine").get<std::string>();
  }
}

Words Toolchain::cxx_command(const std::string& source, const std::string& object, const Words& flags) const {
  Words command = cxx;
  append(command, {"-std=c++20", "-O2", "-fPIC", "-Wall"});
  append(command, flags);
  append(command, include_flags);
  append(command, {"-c", source, "-o", object});
  return command;
}

void run_or_throw(const Words& command, const fs::path& directory) {
  const Ending ending = run_command(command, directory, Seconds(3600));
  if (!ending.succeeded()) {
    throw Error("in {}: {}\n{}{}", directory.string(), shell_join(command), ending.output, ending.describe());
  }
}

}  // namespace fcuda
