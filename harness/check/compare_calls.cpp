#include "check/compare_calls.h"

#include <fmt/format.h>

#include "check/layout.h"

namespace fcuda::check {
namespace {

using enum Type::Kind;

const std::string add_value = "Add value in Fortran, or take a pointer in C.";
const std::string drop_value = "Take value off in Fortran, or take a value in C.";

bool is_as_wide_as_address(const Type& type) { return type.kind == integer && type.size == sizeof(void*); }

Found callbacks(const Type& fortran, const Type& c, const MeetStructures& meet) {
  const Type& ours = *fortran.target;
  const Type& theirs = *c.target;
  if (ours.kind != function && holds_address(ours))
    return differing(Rule::pointer_depth, fortran, c, "Add value in Fortran.");
  if (ours.kind != theirs.kind)
    return theirs.kind == nothing ? Found{} : differing(Rule::type, fortran, c, fix_for(c));
  if (!ours.parts || !theirs.parts) return {};
  const auto found = compare_procedures(*ours.parts, *theirs.parts, meet);
  if (found.empty()) return {};
  return Mismatch{found[0].rule, "in the callback, " + found[0].what, found[0].fix};
}

// An address by value is right for a table of pointers, and wrong for a pointer that the callee sets.
Found address_for(const Entity& parameter, const Type& c) {
  const Words launch_tables{"args", "argv", "extra", "kernelParams"};
  if (c.target->kind != pointer || c.is_const || contains(parameter.text, "[") ||
      has(launch_tables, parameter.name))
    return {};
  return Mismatch{
      Rule::pointer_depth, "Fortran passes a pointer, and C takes the address of one",
      "Take value off, so that the callee can set the pointer. If it is a table of pointers, say so in "
      "C, as T* const* or T* name[]."};
}

Found value_for_pointer(const Type& fortran, const Type& c) {
  if (fortran.kind == character && c.target->kind == character)
    return differing(Rule::character, fortran, c,
                     "Declare it as an array (*) without value, or take a char in C.");
  if (fortran.kind == integer && (c.target->kind == opaque || c.target->kind == nothing))
    return differing(Rule::width, fortran, c,
                     "Hold a handle or an address in type(c_ptr) or integer(c_intptr_t).");
  Mismatch mismatch = differing(Rule::needless_value, fortran, c, drop_value);
  mismatch.unless_an_address = is_as_wide_as_address(fortran);
  return mismatch;
}

// What two pointers point at.
Found referents(const Type& fortran, const Type& c, const MeetStructures& meet) {
  const Type& ours = *unwrapped(fortran.target);
  const Type& theirs = *unwrapped(c.target);
  const bool are_structures = fortran.target->kind == structure && c.target->kind == structure;
  if (ours.kind == nothing || are_structures)
    return are_structures ? compare_values(fortran.target, c.target, meet) : Found{};
  if (ours.kind == function || theirs.kind == function) return callbacks(fortran, c, meet);
  const bool is_one_handle =
      !fortran.is_array && (ours.kind == address || (is_as_wide_as_address(ours) && theirs.kind == opaque));
  if (is_one_handle && theirs.kind != pointer && !is_as_wide_as_address(theirs) &&
      (theirs.kind != nothing || fortran.target->kind != structure)) {
    return Mismatch{Rule::pointer_depth,
                    "Fortran passes the address of a pointer, and C takes " + described(c),
                    "Add value in Fortran."};
  }
  if (theirs.kind == nothing || theirs.kind == opaque) return {};
  if (holds_address(ours) != holds_address(theirs) && !is_as_wide_as_address(ours) &&
      !is_as_wide_as_address(theirs)) {
    return differing(
        Rule::pointer_depth, fortran, c,
        "An array of pointers is type(c_ptr) :: a(*); any other array is one block, and one pointer.");
  }
  // A block of like scalars may be seen in groups, as reals are in complex or float4.
  const auto our_runs = runs_of(fortran.target);
  const auto their_runs = runs_of(c.target);
  const bool may_regroup = fortran.is_array || theirs.size < ours.size;
  if (may_regroup && our_runs.size() == 1 && their_runs.size() == 1 &&
      our_runs[0].is_real == their_runs[0].is_real && our_runs[0].size == their_runs[0].size) {
    return {};
  }
  Found mismatch = compare_values(fortran.target, c.target, meet);
  if (mismatch) mismatch->what = differing(mismatch->rule, fortran, c, "").what;
  return mismatch;
}

Found results(const TypeRef& fortran, const TypeRef& c, const MeetStructures& meet) {
  if (fortran->kind == nothing && c->kind == nothing) return {};
  Found mismatch;
  if (fortran->kind == nothing || c->kind == nothing) {
    mismatch = differing(Rule::result, *fortran, *c,
                         c->kind == nothing ? "Make it a subroutine." : "Make it a function. " + fix_for(*c));
  } else {
    mismatch = compare_values(fortran, c, meet);
  }
  return mismatch ? Found{{Rule::result, "the result: " + mismatch->what, mismatch->fix}} : Found{};
}

Found arguments(const TypeRef& fortran, const Entity& parameter, const MeetStructures& meet) {
  const TypeRef& c = parameter.type;
  const Type& ours = *unwrapped(fortran);
  const Type& theirs = *unwrapped(c);
  const bool we_describe = ours.kind == pointer && ours.target->kind == descriptor;
  const bool they_describe = theirs.kind == pointer && theirs.target->kind == descriptor;
  if (we_describe || they_describe) {
    if (we_describe && they_describe) return {};
    return differing(Rule::descriptor, ours, theirs,
                     we_describe ? "Declare it with (*) or explicit bounds, or take a CFI_cdesc_t* in C."
                                 : "Declare it with (:) or (..), or take a plain pointer in C.");
  }
  // Were these unwrapped, a structure that holds one pointer would pass for a pointer to itself.
  if (ours.kind == pointer && ours.target->kind == structure && c->kind == structure)
    return differing(Rule::missing_value, ours, *c, add_value);
  if (fortran->kind == structure && c->kind == pointer && c->target->kind == structure &&
      c->target->size == fortran->size)
    return differing(Rule::needless_value, *fortran, *c, drop_value);
  if (ours.kind == pointer && theirs.kind == pointer) return referents(ours, theirs, meet);
  if (ours.kind == pointer) {
    if (ours.target->kind == character && theirs.kind == character)
      return differing(Rule::character, ours, theirs,
                       "Declare it as one character with value, or take a char* in C.");
    return differing(Rule::missing_value, ours, theirs, add_value);
  }
  if (theirs.kind != pointer || (fortran->kind == structure && c->kind == structure))
    return compare_values(fortran, c, meet);
  const bool is_address =
      ours.kind == address || (is_as_wide_as_address(ours) && theirs.target->kind != integer);
  return is_address ? address_for(parameter, theirs) : value_for_pointer(ours, theirs);
}

}  // namespace

std::vector<Mismatch> compare_procedures(const Declaration& fortran, const Declaration& c,
                                         const MeetStructures& meet) {
  std::vector<Mismatch> found;
  if (c.is_variadic) {
    found.push_back({Rule::argument_count,
                     "C takes a variable number of arguments, which Fortran cannot pass",
                     "Call it through a C function with fixed arguments."});
  } else if (fortran.members.size() != c.members.size()) {
    found.push_back({Rule::argument_count,
                     fmt::format("Fortran has {} argument{}, and C has {}", fortran.members.size(),
                                 fortran.members.size() == 1 ? "" : "s", c.members.size()),
                     "Give both sides the same arguments, in the same order."});
  }
  for (std::size_t i = 0; i < c.members.size() && fortran.members.size() == c.members.size(); ++i) {
    const Entity& ours = fortran.members[i];
    if (const Found mismatch = arguments(ours.type, c.members[i], meet))
      found.push_back(
          blamed(*mismatch, fmt::format("argument {} ({})", i + 1, ours.name), ours, c.members[i]));
  }
  if (const Found mismatch = results(fortran.value.type, c.value.type, meet)) found.push_back(*mismatch);
  return found;
}

}  // namespace fcuda::check
