#include "sweep/causes.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "support/text.h"
#include "sweep/reductions.h"

namespace fcuda::sweep {
namespace {

constexpr std::size_t shrunk_of_a_symptom = 2;

bool fails_at_run_time(const Outcome& outcome) {
  return outcome.verdict == Verdict::wrong_result || outcome.verdict == Verdict::crash;
}

// What calling conventions go by: which classes of values a structure has, and roughly its size.
std::string sort_of(const Type& type) {
  if (type.by_reference) return "reference";
  // The plain integers are alike, and so are the reals.
  if (type.scalar != nullptr) return find_match(name_of(type), "^[if]").value_or(name_of(type));
  std::size_t bytes = 0;
  std::set<bool> classes;
  const auto add = [&](const auto& self, const Type& part, std::size_t copies) -> void {
    copies *= std::max(part.extent, 1);
    for (const auto& member : part.members) self(self, member, copies);
    if (part.scalar == nullptr) return;
    bytes += copies * part.scalar->bytes;
    classes.insert(part.scalar->is_floating());
  };
  add(add, type, 1);
  return bytes > 16 ? "large"
                    : fmt::format("{} {} {}", bytes > 8, classes.contains(true), classes.contains(false));
}

std::string symptom_of(const Signature& signature, const Outcome& outcome) {
  std::string detail;
  if (outcome.verdict != Verdict::wrong_result) {
    detail = first_line(outcome.observed);
    std::erase_if(detail, [](unsigned char letter) { return std::isalpha(letter) == 0; });
    if (!signature.result.empty())
      detail += signature.result[0].scalar != nullptr ? name_of(signature.result[0]) : "{}";
  } else if (const auto number = find_match(outcome.expected, "\\<a([0-9]+)")) {
    detail = sort_of(signature.arguments.at(std::stoul(*number) - 1));
  } else if (!signature.result.empty()) {
    detail = "result " + sort_of(signature.result[0]);
  }
  return fmt::format("{} {} {}", name_of(outcome.verdict), signature.from_c, detail);
}

// One failure on its way down. It takes the first reduction that fails alike, and goes on from that place in
// the new list, until a whole list has passed.
class Descent {
 public:
  Descent(Signature start, Outcome its_outcome)
      : signature(std::move(start)), outcome(std::move(its_outcome)), reductions_(reductions_of(signature)) {}

  Signature signature;
  Outcome outcome;

  // Goes as far as the known outcomes allow, and adds what it needs next to `wanted`.
  void advance(const std::map<std::string, Outcome>& known, std::map<std::string, Signature>& wanted) {
    while (passed_ < reductions_.size()) {
      const auto found = known.find(name_of(candidate(0)));
      if (found == known.end()) break;
      const Outcome& tried = found->second;
      if (is_failure(tried.verdict) && fails_at_run_time(tried) == fails_at_run_time(outcome)) {
        signature = candidate(0);
        outcome = tried;
        reductions_ = reductions_of(signature);
        passed_ = 0;
      } else {
        place_ = (place_ + 1) % reductions_.size();
        ++passed_;
      }
    }
    // A round costs the start of a few compilers, but what lies past a failure is tried in vain.
    for (std::size_t ahead = 0; ahead < std::min(4 + passed_, reductions_.size() - passed_); ++ahead) {
      if (const std::string name = name_of(candidate(ahead)); !known.contains(name))
        wanted[name] = candidate(ahead);
    }
  }

 private:
  [[nodiscard]] const Signature& candidate(std::size_t ahead) const {
    return reductions_[(place_ + ahead) % reductions_.size()];
  }

  std::vector<Signature> reductions_;
  std::size_t place_ = 0;
  std::size_t passed_ = 0;
};

void shrink(std::vector<Descent>& descents, const Trier& try_all) {
  std::map<std::string, Outcome> known;
  for (;;) {
    std::map<std::string, Signature> wanted;
    for (auto& descent : descents) descent.advance(known, wanted);
    if (wanted.empty()) return;
    std::vector<Signature> round;
    round.reserve(wanted.size());
    for (const auto& [name, signature] : wanted) round.push_back(signature);
    const auto outcomes = try_all(round);
    for (std::size_t i = 0; const auto& [name, signature] : wanted) known[name] = outcomes[i++];
  }
}

}  // namespace

std::vector<Cause> find_causes(const std::vector<Signature>& signatures, const std::vector<Outcome>& outcomes,
                               const Trier& try_all) {
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    if (is_failure(outcomes[i].verdict)) groups[symptom_of(signatures[i], outcomes[i])].push_back(i);
  }
  std::vector<Descent> descents;
  std::vector<std::size_t> shares;
  for (auto& [symptom, members] : groups) {
    std::ranges::stable_sort(members, {}, [&](std::size_t i) { return complexity(signatures[i]); });
    const std::size_t taken = std::min(members.size(), shrunk_of_a_symptom);
    for (std::size_t k = 0; k < taken; ++k) {
      descents.emplace_back(signatures[members[k]], outcomes[members[k]]);
      shares.push_back((members.size() + taken - 1 - k) / taken);
    }
  }
  shrink(descents, try_all);

  std::map<std::string, Cause> by_name;
  for (std::size_t i = 0; i < descents.size(); ++i) {
    const Descent& descent = descents[i];
    by_name.try_emplace(name_of(descent.signature), Cause{descent.signature, descent.outcome})
        .first->second.failures += shares[i];
  }
  std::vector<Cause> causes;
  causes.reserve(by_name.size());
  for (const auto& [name, cause] : by_name) causes.push_back(cause);
  std::ranges::stable_sort(causes, std::greater(), &Cause::failures);
  return causes;
}

}  // namespace fcuda::sweep
