#pragma once

#include <functional>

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

// Called for two structures that stand in the same place, which is left to the caller to compare.
using MeetStructures = std::function<void(const DeclarationRef& fortran, const DeclarationRef& c)>;

// Two procedures, two variables or two structures.
std::vector<Mismatch> compare(const Declaration& fortran, const Declaration& c, const MeetStructures& meet);

// False if the front end could not work out one of its types.
bool is_fully_known(const Declaration& declaration);

}  // namespace fcuda::check
