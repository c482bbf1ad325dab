#pragma once

#include <cstddef>
#include <string>

namespace fcuda::engine {

// How many of the machine's cores this process can keep busy: those that its cgroups' CPU quotas pay for,
// divided among the MPI ranks on the node. `root` is where /proc and /sys are, with a slash at its end.
std::size_t share_of_cpus(const std::string& root, std::size_t cores);

}  // namespace fcuda::engine
