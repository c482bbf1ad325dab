#include "check/declaration.h"

namespace fcuda::check {
namespace {

bool is_known(const Type& type) {
  return type.kind != Type::Kind::unknown && (!type.target || is_known(*type.target)) &&
         (!type.parts || is_fully_known(*type.parts));
}

}  // namespace

bool is_fully_known(const Declaration& declaration) {
  return declaration.value.type && is_known(*declaration.value.type) &&
         (!declaration.has_no_prototype || declaration.is_definition) &&
         std::ranges::all_of(declaration.members,
                             [](const Entity& member) { return is_known(*member.type); });
}

}  // namespace fcuda::check
