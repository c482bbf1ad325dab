#pragma once

#include <functional>

#include "model/verdict.h"
#include "sweep/signature.h"

namespace fcuda::sweep {

using Trier = std::function<std::vector<Outcome>(const std::vector<Signature>&)>;

struct Cause {
  Signature minimal;  // no reduction of it fails
  Outcome outcome;
  std::size_t failures = 0;  // of the signatures given, those with a symptom that led here
};

// Groups the failures by symptom, and shrinks the simplest few of each group. The commonest cause is first.
std::vector<Cause> find_causes(const std::vector<Signature>& signatures, const std::vector<Outcome>& outcomes,
                               const Trier& try_all);

}  // namespace fcuda::sweep
