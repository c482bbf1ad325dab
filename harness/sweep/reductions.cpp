#include "sweep/reductions.h"

#include "support/text.h"

namespace fcuda::sweep {
namespace {

using Types = std::vector<Type>;

std::size_t weight_of(const Types& types) {
  std::size_t sum = 0;
  for (const auto& type : types) {
    const std::size_t one =
        type.scalar != nullptr ? 1 + (type.scalar - scalars.data()) : 2 + weight_of(type.members);
    sum += one * std::max(type.extent, 1) + (type.extent > 0 ? 1 : 0) + (type.by_reference ? 1 : 0);
  }
  return sum;
}

std::vector<Types> simpler_lists(const Types& types);

// What may stand in a type's place: one type, or its parts side by side.
std::vector<Types> replacements_of(const Type& type) {
  std::vector<Types> found;
  const auto changed = [&](const Scalar* scalar, const Types& members) {
    found.push_back({{scalar, members, type.extent, type.by_reference}});
  };
  for (std::size_t i = 0; i < 3; ++i) found.push_back({{&scalars.at(i)}});
  found.push_back(Types(2, {&scalars[1]}));
  if (type.by_reference) found.push_back({{type.scalar, type.members}});
  if (type.extent > 0) found.emplace_back(type.extent, Type{type.scalar, type.members});
  if (type.extent > 1) found.push_back({{type.scalar, type.members, type.extent - 1}});
  if (type.scalar != nullptr) {
    for (const Scalar* plainer = scalars.data(); plainer != type.scalar; ++plainer) {
      if (plainer->is_floating() == type.scalar->is_floating()) changed(plainer, {});
    }
    return found;
  }
  found.push_back(type.members);
  for (const auto& members : simpler_lists(type.members)) {
    if (!members.empty()) changed(nullptr, members);
  }
  return found;
}

std::vector<Types> simpler_lists(const Types& types) {
  std::vector<Types> found;
  const auto splice = [&](std::size_t first, std::size_t count, const Types& instead) {
    Types& list = found.emplace_back(types);
    const auto at = list.begin() + static_cast<std::ptrdiff_t>(first);
    list.insert(list.erase(at, at + static_cast<std::ptrdiff_t>(count)), instead.begin(), instead.end());
  };
  for (std::size_t run = types.size(); run > 0; run = run > 4 ? run / 2 : run > 1 ? 1 : 0) {
    for (std::size_t end = types.size(); end >= run; end -= run) splice(end - run, run, {});
  }
  // Often the last arguments matter only as something that is put in the wrong place.
  for (std::size_t first = types.size() / 2; first + 1 < types.size(); ++first)
    splice(first, types.size() - first, {{&scalars[1]}});
  for (std::size_t i = 0; i < types.size(); ++i) {
    for (const auto& instead : replacements_of(types[i])) splice(i, 1, instead);
  }
  // Into one order where the order does not matter, so that one cause ends as one signature.
  for (std::size_t i = 0; i + 1 < types.size(); ++i) splice(i, 2, {types[i + 1], types[i]});
  return found;
}

}  // namespace

std::size_t complexity(const Signature& signature) {
  return weight_of(signature.arguments) + weight_of(signature.result) + (signature.from_c ? 1 : 0);
}

std::vector<Signature> reductions_of(const Signature& signature) {
  std::vector<Signature> found{{false, signature.arguments, signature.result},
                               {signature.from_c, signature.arguments, {}}};
  // A large result takes up a register, as an argument does.
  Types longer = signature.arguments;
  longer.insert(longer.begin(), {scalars.data()});
  found.push_back({signature.from_c, longer, {}});
  for (const auto& arguments : simpler_lists(signature.arguments))
    found.push_back({signature.from_c, arguments, signature.result});
  for (const auto& result : simpler_lists(signature.result))
    found.push_back({signature.from_c, signature.arguments, result});

  const auto rank = [](const Signature& one) { return std::pair(complexity(one), name_of(one)); };
  const auto own_rank = rank(signature);
  const auto is_array = [](const Type& type) { return type.extent > 0; };
  std::erase_if(found, [&](const Signature& one) {
    return one.result.size() > 1 || std::ranges::any_of(one.arguments, is_array) ||
           std::ranges::any_of(one.result, is_array) || rank(one) >= own_rank;
  });
  return found;
}

}  // namespace fcuda::sweep
