#include "model/verdict.h"

#include <algorithm>
#include <array>

#include "support/error.h"

namespace fcuda {
namespace {

constexpr std::array<std::string_view, 13> names{
    "pass",       "wrong-result", "crash",   "timeout",     "cuda-error", "compile-error", "compiler-crash",
    "link-error", "unsupported",  "skipped", "syntax-only", "noticed",    "latent"};

}  // namespace

std::string name_of(Verdict verdict) { return std::string(names.at(static_cast<std::size_t>(verdict))); }

Verdict verdict_named(std::string_view name) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) throw Error("'{}' is not a verdict", name);
  return static_cast<Verdict>(found - names.begin());
}

bool is_failure(Verdict verdict) { return verdict >= Verdict::wrong_result && verdict <= Verdict::link_error; }

bool was_judged(Verdict verdict) { return verdict < Verdict::unsupported || verdict > Verdict::syntax_only; }

}  // namespace fcuda
