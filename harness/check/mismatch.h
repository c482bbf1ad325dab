#pragma once

#include <optional>

#include "check/declaration.h"
#include "check/rules.h"

namespace fcuda::check {

struct Mismatch {
  Rule rule;
  std::string what;
  std::string fix;
  const Entity* in_fortran = nullptr;  // the argument or component, if one is to blame
  const Entity* in_c = nullptr;
  bool only_if_passed = false;  // harmless in a structure that is only copied to the device
  bool unless_an_address =
      false;  // harmless if Fortran declares it as c_intptr_t, which the dump does not show
};

using Found = std::optional<Mismatch>;

std::string described(const Type& type);
// How Fortran declares what C has.
std::string fix_for(const Type& c);
Mismatch differing(Rule rule, const Type& fortran, const Type& c, std::string fix);
Mismatch blamed(Mismatch mismatch, const std::string& which, const Entity& fortran, const Entity& c);

}  // namespace fcuda::check
