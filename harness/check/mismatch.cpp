#include "check/mismatch.h"

#include <fmt/format.h>

#include <map>

namespace fcuda::check {

using enum Type::Kind;

std::string described(const Type& type) {
  if (type.kind == pointer) return "a pointer to " + described(*type.target);
  const std::map<Type::Kind, const char*> plain{{nothing, "nothing"},         {address, "an address"},
                                                {descriptor, "a descriptor"}, {function, "a function"},
                                                {opaque, "an opaque type"},   {character, "a character"}};
  if (plain.contains(type.kind)) return plain.at(type.kind);
  const std::map<Type::Kind, const char*> sized{{integer, "an integer"},
                                                {logical, "a logical"},
                                                {real, "a real"},
                                                {complex, "a complex"},
                                                {structure, "a structure"}};
  return fmt::format("{} of {} byte{}", sized.at(type.kind), type.size, type.size == 1 ? "" : "s");
}

std::string fix_for(const Type& c) {
  const std::map<std::size_t, const char*> reals{{4, "c_float"}, {8, "c_double"}, {16, "c_long_double"}};
  std::string spelling = "a bind(C) type with the same fields";
  if (c.kind == pointer) spelling = c.target->kind == function ? "type(c_funptr)" : "type(c_ptr)";
  if (c.kind == logical) spelling = "logical(c_bool)";
  if (c.kind == character) spelling = "character(kind=c_char)";
  if (c.kind == integer) spelling = fmt::format("integer(c_int{}_t)", 8 * c.size);
  if (c.kind == real && reals.contains(c.size)) spelling = fmt::format("real({})", reals.at(c.size));
  if (c.kind == complex && reals.contains(c.size / 2))
    spelling = fmt::format("complex({}_complex)", reals.at(c.size / 2));
  return fmt::format("Declare it as {} in Fortran, or change the C side.", spelling);
}

Mismatch differing(Rule rule, const Type& fortran, const Type& c, std::string fix) {
  return {rule, fmt::format("Fortran has {}, and C has {}", described(fortran), described(c)),
          std::move(fix)};
}

Mismatch blamed(Mismatch mismatch, const std::string& which, const Entity& fortran, const Entity& c) {
  mismatch.what = which + ": " + mismatch.what;
  mismatch.in_fortran = &fortran;
  mismatch.in_c = &c;
  return mismatch;
}

}  // namespace fcuda::check
