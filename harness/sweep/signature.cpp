#include "sweep/signature.h"

#include "support/error.h"
#include "support/text.h"

namespace fcuda::sweep {
namespace {

constexpr std::size_t longest_name = 4000;
constexpr std::size_t most_values = 10'000;

std::string names_of(const std::vector<Type>& types) {
  Words names;
  for (const auto& type : types) names.push_back(name_of(type));
  return join(names, ",");
}

std::size_t count_values(const std::vector<Type>& types) {
  std::size_t count = 0;
  for (const auto& type : types)
    count += std::max(type.extent, 1) * (type.scalar != nullptr ? 1 : count_values(type.members));
  return std::min(count, most_values + 1);
}

class NameReader {
 public:
  explicit NameReader(const std::string& name) : name_(name), rest_(name) {}

  Signature signature() {
    Signature found;
    require(name_prefix);
    found.from_c = take("from_c/");
    if (!found.from_c) require("to_c/");
    if (!take("void")) found.result = {type()};
    require("(");
    while (!take(")")) {
      if (!found.arguments.empty()) require(",");
      const bool by_reference = take("&");
      found.arguments.emplace_back(type()).by_reference = by_reference;
    }
    if (!rest_.empty()) reject("the end");
    return found;
  }

 private:
  Type type() {
    for (const auto& scalar : scalars) {
      if (take(scalar.name)) return {&scalar};
    }
    if (!take("{")) reject("a type");
    Type structure;
    do {
      Type& member = structure.members.emplace_back(type());
      if (!take("x")) continue;
      if (rest_.empty() || rest_[0] < '1' || rest_[0] > '9') reject("an extent from 1 to 9");
      member.extent = rest_[0] - '0';
      rest_.remove_prefix(1);
    } while (take(","));
    require("}");
    return structure;
  }

  bool take(std::string_view text) {
    const bool is_there = rest_.starts_with(text);
    if (is_there) rest_.remove_prefix(text.size());
    return is_there;
  }

  void require(std::string_view text) {
    if (!take(text)) reject(fmt::format("'{}'", text));
  }

  [[noreturn]] void reject(std::string_view wanted) const {
    throw Error("'{}' is no signature: {} should follow '{}'", name_, wanted,
                name_.substr(0, name_.size() - rest_.size()));
  }

  const std::string& name_;
  std::string_view rest_;
};

}  // namespace

std::string name_of(const Type& type) {
  return (type.by_reference ? "&" : "") +
         (type.scalar != nullptr ? std::string(type.scalar->name) : "{" + names_of(type.members) + "}") +
         (type.extent > 0 ? "x" + std::to_string(type.extent) : "");
}

std::string name_of(const Signature& signature) {
  return fmt::format("{}{}/{}({})", name_prefix, signature.from_c ? "from_c" : "to_c",
                     signature.result.empty() ? "void" : names_of(signature.result),
                     names_of(signature.arguments));
}

Signature signature_named(const std::string& name) {
  if (name.size() > longest_name) throw Error("a signature may have at most {} characters", longest_name);
  Signature signature = NameReader(name).signature();
  if (count_values(signature.arguments) + count_values(signature.result) > most_values) {
    throw Error("a signature may hold at most {} values", most_values);
  }
  return signature;
}

}  // namespace fcuda::sweep
