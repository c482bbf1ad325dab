#include "cpu_share.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace fcuda::engine {
namespace {

std::size_t within_quota(const std::string& group, std::size_t cores) {
  long long quota = 0;  // reading "max" leaves it 0, and cgroups version 1 says -1
  long long period = 0;
  std::ifstream(group + "/cpu.max") >> quota >> period;
  std::ifstream(group + "/cpu.cfs_quota_us") >> quota;
  std::ifstream(group + "/cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? std::min<std::size_t>(cores, quota / period) : cores;
}

std::size_t within_quotas(const std::string& root, std::size_t cores) {
  std::ifstream memberships(root + "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (controllers.empty() ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    for (; path.starts_with('/'); path.resize(path.rfind('/'))) cores = within_quota(mount + path, cores);
    cores = within_quota(mount, cores);
  }
  return cores;
}

std::size_t ranks_on_node() {
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "MV2_COMM_WORLD_LOCAL_SIZE",
                           "PALS_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"}) {
    if (const char* text = std::getenv(name)) return std::max(std::strtol(text, nullptr, 10), 1L);
  }
  return 1;
}

}  // namespace

std::size_t share_of_cpus(const std::string& root, std::size_t cores) {
  return std::max<std::size_t>(within_quotas(root, cores) / ranks_on_node(), 1);
}

}  // namespace fcuda::engine
