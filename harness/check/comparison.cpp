#include "check/comparison.h"

#include <fmt/format.h>

#include <map>

#include "check/layout.h"

namespace fcuda::check {
namespace {

using enum Type::Kind;
using Found = std::optional<Mismatch>;

const std::string add_value = "Add value in Fortran, or take a pointer in C.";
const std::string drop_value = "Take value off in Fortran, or take a value in C.";

bool is_whole_number(const Type& type) {
  return type.kind == integer || type.kind == logical || type.kind == character;
}
bool holds_address(const Type& type) { return type.kind == pointer || type.kind == address; }
bool is_as_wide_as_address(const Type& type) { return type.kind == integer && type.size == sizeof(void*); }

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

// How Fortran declares what C has.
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

// A structure of one scalar, such as a wrapped handle, is passed and stored as that scalar.
TypeRef unwrapped(const TypeRef& type) {
  if (type->kind != structure || type->parts->members.size() != 1) return type;
  const Entity& only = type->parts->members.front();
  return only.count == 1 && only.type->size == type->size ? unwrapped(only.type) : type;
}

class Comparer {
 public:
  explicit Comparer(const MeetStructures& meet) : meet_(meet) {}

  std::vector<Mismatch> procedures(const Declaration& fortran, const Declaration& c) {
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
      if (const Found mismatch = arguments(ours.type, c.members[i]))
        found.push_back(
            blamed(*mismatch, fmt::format("argument {} ({})", i + 1, ours.name), ours, c.members[i]));
    }
    if (const Found mismatch = results(fortran.value.type, c.value.type)) found.push_back(*mismatch);
    return found;
  }

  Found stored(const Entity& fortran, const Entity& c) {
    const bool counts_agree = fortran.count == c.count || c.count == 0;
    if (counts_agree) return values(fortran.type, c.type);
    if (runs_of(fortran.type, fortran.count) == runs_of(c.type, c.count)) return {};
    return Mismatch{Rule::layout,
                    fmt::format("Fortran has {} element{}, and C has {}", fortran.count,
                                fortran.count == 1 ? "" : "s", c.count),
                    "Give both sides the same extents."};
  }

  Found structures(const Declaration& fortran, const Declaration& c) {
    const Type& ours = *fortran.value.type;
    const Type& theirs = *c.value.type;
    const std::vector<Run> runs = runs_of(fortran.members);
    // Of a union only the size can be mirrored, and an array of bytes mirrors anything of its size.
    const bool is_blob = fortran.members.size() == 1 && fortran.members[0].count > 1 && runs.size() == 1 &&
                         runs[0].size == 1 && c.members.size() > 1;
    if (!c.has_overlaps && !is_blob) {
      if (Found mismatch = fields(fortran, c)) return mismatch;
    }
    if (ours.size != theirs.size) {
      return Mismatch{
          theirs.alignment > ours.alignment && ours.size < theirs.size ? Rule::alignment : Rule::layout,
          fmt::format("Fortran's type has {} bytes, and C's has {}", ours.size, theirs.size),
          "Give both the same fields, and write out any padding that alignas or packing implies."};
    }
    if (theirs.alignment <= ours.alignment) return {};
    return Mismatch{
        .rule = Rule::alignment,
        .what = fmt::format("Fortran aligns it to {} bytes, and C to {}", ours.alignment, theirs.alignment),
        .fix = "Use a C structure of plain fields, or take a void* and copy the data before using it.",
        .only_if_passed = true};
  }

  static Mismatch blamed(Mismatch mismatch, const std::string& which, const Entity& fortran,
                         const Entity& c) {
    mismatch.what = which + ": " + mismatch.what;
    mismatch.in_fortran = &fortran;
    mismatch.in_c = &c;
    return mismatch;
  }

 private:
  Found fields(const Declaration& fortran, const Declaration& c) {
    if (fortran.members.size() != c.members.size()) {
      if (runs_of(fortran.members) == runs_of(c.members) || same_but_for_padding(fortran, c)) return {};
      return Mismatch{Rule::layout,
                      fmt::format("Fortran's type has {} fields, and C's has {}", fortran.members.size(),
                                  c.members.size()),
                      "Give both the same fields, in the same order."};
    }
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < c.members.size(); ++i) positions[lower_case(c.members[i].name)] = i;
    for (std::size_t i = 0; i < c.members.size(); ++i) {
      const Entity& ours = fortran.members[i];
      const Entity& theirs = c.members[i];
      Found mismatch = stored(ours, theirs);
      if (positions.contains(ours.name) && lower_case(theirs.name) != ours.name) {
        mismatch = {Rule::layout,
                    fmt::format("it is field {} in Fortran, and {} in C", i + 1, positions[ours.name] + 1),
                    "Put the fields in the same order."};
      } else if (!mismatch && ours.offset != theirs.offset) {
        mismatch = {theirs.type->alignment > ours.type->alignment ? Rule::alignment : Rule::layout,
                    fmt::format("it is at byte {} in Fortran, and {} in C", ours.offset, theirs.offset),
                    "Use plain fields in C, without packing, alignas or CUDA's vector types; or write out "
                    "the padding."};
      }
      if (mismatch) return blamed(*mismatch, "field " + ours.name, ours, theirs);
    }
    return {};
  }

  // Fortran may spell out, as fields of its own, the gaps that C leaves.
  static bool same_but_for_padding(const Declaration& fortran, const Declaration& c) {
    std::vector<Entity> meant = fortran.members;
    std::erase_if(meant, [&](const Entity& ours) {
      return std::ranges::none_of(c.members, [&](const Entity& theirs) {
        return ours.offset < theirs.offset + theirs.count * theirs.type->size &&
               theirs.offset < ours.offset + ours.count * ours.type->size;
      });
    });
    return runs_of(meant) == runs_of(c.members);
  }

  // Two things in the same register or memory.
  Found values(const TypeRef& fortran, const TypeRef& c) {
    if (fortran->kind == structure && c->kind == structure) {
      meet_(fortran->parts, c->parts);
      return {};
    }
    const Type& ours = *unwrapped(fortran);
    const Type& theirs = *unwrapped(c);
    const auto is_bits = [](const Type& type) { return is_whole_number(type) || holds_address(type); };
    const bool alike = is_bits(ours) ? is_bits(theirs) : ours.kind == theirs.kind && ours.kind != structure;
    if (alike)
      return ours.size == theirs.size ? Found{} : differing(Rule::width, ours, theirs, fix_for(theirs));
    const bool has_parts = ours.kind == structure || theirs.kind == structure;
    if (has_parts && ours.size == theirs.size && runs_of(fortran) == runs_of(c)) return {};
    const bool is_pair =
        ours.kind == complex && theirs.kind == structure && runs_of(c).size() == 1 && runs_of(c)[0].is_real;
    return differing(is_pair ? Rule::width : Rule::type, ours, theirs,
                     is_pair ? fix_for({complex, theirs.size}) : fix_for(theirs));
  }

  Found results(const TypeRef& fortran, const TypeRef& c) {
    if (fortran->kind == nothing && c->kind == nothing) return {};
    Found mismatch;
    if (fortran->kind == nothing || c->kind == nothing) {
      mismatch =
          differing(Rule::result, *fortran, *c,
                    c->kind == nothing ? "Make it a subroutine." : "Make it a function. " + fix_for(*c));
    } else {
      mismatch = values(fortran, c);
    }
    return mismatch ? Found{{Rule::result, "the result: " + mismatch->what, mismatch->fix}} : Found{};
  }

  Found arguments(const TypeRef& fortran, const Entity& parameter) {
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
    if (ours.kind == pointer && theirs.kind == pointer) return referents(ours, theirs);
    if (ours.kind == pointer) {
      if (ours.target->kind == character && theirs.kind == character)
        return differing(Rule::character, ours, theirs,
                         "Declare it as one character with value, or take a char* in C.");
      return differing(Rule::missing_value, ours, theirs, add_value);
    }
    if (theirs.kind != pointer || (fortran->kind == structure && c->kind == structure))
      return values(fortran, c);
    const bool is_address =
        ours.kind == address || (is_as_wide_as_address(ours) && theirs.target->kind != integer);
    return is_address ? address_for(parameter, theirs) : value_for_pointer(ours, theirs);
  }

  // An address by value is right for a table of pointers, and wrong for a pointer that the callee sets.
  static Found address_for(const Entity& parameter, const Type& c) {
    const Words launch_tables{"args", "argv", "extra", "kernelParams"};
    if (c.target->kind != pointer || c.is_const || contains(parameter.text, "[") ||
        has(launch_tables, parameter.name))
      return {};
    return Mismatch{
        Rule::pointer_depth, "Fortran passes a pointer, and C takes the address of one",
        "Take value off, so that the callee can set the pointer. If it is a table of pointers, say so in "
        "C, as T* const* or T* name[]."};
  }

  static Found value_for_pointer(const Type& fortran, const Type& c) {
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
  Found referents(const Type& fortran, const Type& c) {
    const Type& ours = *unwrapped(fortran.target);
    const Type& theirs = *unwrapped(c.target);
    const bool are_structures = fortran.target->kind == structure && c.target->kind == structure;
    if (ours.kind == nothing || are_structures)
      return are_structures ? values(fortran.target, c.target) : Found{};
    if (ours.kind == function || theirs.kind == function) return callbacks(fortran, c);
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
    Found mismatch = values(fortran.target, c.target);
    if (mismatch) mismatch->what = differing(mismatch->rule, fortran, c, "").what;
    return mismatch;
  }

  Found callbacks(const Type& fortran, const Type& c) {
    const Type& ours = *fortran.target;
    const Type& theirs = *c.target;
    if (ours.kind != function && holds_address(ours))
      return differing(Rule::pointer_depth, fortran, c, "Add value in Fortran.");
    if (ours.kind != theirs.kind)
      return theirs.kind == nothing ? Found{} : differing(Rule::type, fortran, c, fix_for(c));
    if (!ours.parts || !theirs.parts) return {};
    const auto found = procedures(*ours.parts, *theirs.parts);
    if (found.empty()) return {};
    return Mismatch{found[0].rule, "in the callback, " + found[0].what, found[0].fix};
  }

  const MeetStructures& meet_;
};

bool is_known(const Type& type) {
  return type.kind != unknown && (!type.target || is_known(*type.target)) &&
         (!type.parts || is_fully_known(*type.parts));
}

}  // namespace

bool is_fully_known(const Declaration& declaration) {
  return declaration.value.type && is_known(*declaration.value.type) &&
         (!declaration.has_no_prototype || declaration.is_definition) &&
         std::ranges::all_of(declaration.members,
                             [](const Entity& member) { return is_known(*member.type); });
}

std::vector<Mismatch> compare(const Declaration& fortran, const Declaration& c, const MeetStructures& meet) {
  Comparer comparer(meet);
  if (fortran.kind != c.kind) {
    return {{Rule::type, "it is a variable on one side and a procedure on the other", "Rename one of them."}};
  }
  if (fortran.kind == Declaration::Kind::procedure) return comparer.procedures(fortran, c);
  const Found found = fortran.kind == Declaration::Kind::variable ? comparer.stored(fortran.value, c.value)
                                                                  : comparer.structures(fortran, c);
  return found ? std::vector{*found} : std::vector<Mismatch>{};
}

}  // namespace fcuda::check
