#pragma once

#include <optional>

#include "model/results.h"
#include "model/suite.h"

namespace fcuda {

// This process as one of several that mpirun or srun started.
struct Launch {
  Rank rank;
  int local_rank = 0;
  std::string node;
};

// Empty without a launcher, and for a launcher's only rank.
std::optional<Launch> current_launch();

// Leaves this process and its children one of the node's GPUs.
void choose_gpu(const Suite& suite, const Launch& launch);

}  // namespace fcuda
