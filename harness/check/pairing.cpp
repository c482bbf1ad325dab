#include "check/pairing.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "check/compare_calls.h"

namespace fcuda::check {
namespace {

using Declarations = std::vector<DeclarationRef>;
using Kind = Declaration::Kind;

// Every missing name is compared with every spare one, so thousands of them get no more suggestions.
constexpr std::size_t most_names_compared = 200'000;

Declarations those(Declarations all, const std::function<bool(const Declaration&)>& keep) {
  std::erase_if(all, [&](const DeclarationRef& one) { return !keep(*one); });
  return all;
}

// A project may hold several programs that use the same names.
Declarations nearest_in_tree(const Declarations& candidates, const fs::path& file) {
  const auto shared_folders = [&](const Declaration& one) {
    return std::distance(file.begin(), std::ranges::mismatch(file, one.location.file).in1);
  };
  std::ptrdiff_t most = 0;
  for (const auto& one : candidates) most = std::max(most, shared_folders(*one));
  std::set<std::pair<fs::path, int>> seen;
  return those(candidates, [&](const Declaration& one) {
    return shared_folders(one) == most && seen.emplace(one.location.file, one.location.line).second;
  });
}

std::vector<Mismatch> compare(const Declaration& fortran, const Declaration& c, const MeetStructures& meet) {
  if (fortran.kind != c.kind)
    return {{Rule::type, "it is a variable on one side and a procedure on the other", "Rename one of them."}};
  if (fortran.kind == Kind::procedure) return compare_procedures(fortran, c, meet);
  const Found found = fortran.kind == Kind::variable ? compare_stored(fortran.value, c.value, meet)
                                                     : compare_structures(fortran, c, meet);
  return found ? std::vector{*found} : std::vector<Mismatch>{};
}

// Two structures that stand in the same place. They are compared once, however often that is.
struct Meeting {
  DeclarationRef fortran;
  DeclarationRef c;
  std::vector<Mismatch> mismatches{};
  std::vector<std::pair<DeclarationRef, DeclarationRef>> inner{};
  Words used_by{};
};

class Matcher {
 public:
  Matcher(const Declarations& fortran, const Declarations& c) {
    for (const auto& one : fortran) {
      if (one->kind == Kind::structure) own_structures_.try_emplace(one->symbol, one);
      bound_.insert(one->symbol);
      if (one->is_definition) defined_in_fortran_.insert(one->symbol);
    }
    for (const auto& one : c) index(one);
    for (const auto& one : fortran) {
      if (one->kind != Kind::structure) match_symbol(one);
    }
    for (const auto& one : fortran) {
      if (one->kind == Kind::structure) match_structure_by_name(one);
    }
    for (const auto& [key, meeting] : meetings_) {
      for (const auto& mismatch : meeting.mismatches) {
        if (!mismatch.only_if_passed || !meeting.used_by.empty())
          pairing.problems.push_back({mismatch, meeting.fortran, meeting.c, meeting.used_by});
      }
    }
  }

  Pairing pairing;

 private:
  void index(const DeclarationRef& one) {
    if (one->kind == Kind::structure) return c_structures_[lower_case(one->name)].push_back(one);
    const bool is_reachable = !one->is_static && !one->symbol.starts_with("_Z");
    (is_reachable ? by_symbol_[one->symbol] : out_of_reach_[one->name]).push_back(one);
    const std::string& name = is_reachable ? one->symbol : one->name;
    if (!one->is_static && !bound_.contains(name) &&
        spare_by_lower_case_.try_emplace(lower_case(name), one).second)
      spare_names_.push_back(name);
  }

  void report(Rule rule, std::string what, std::string fix, const DeclarationRef& fortran,
              const DeclarationRef& c) {
    pairing.problems.push_back({{rule, std::move(what), std::move(fix)}, fortran, c});
  }

  // False if a type on either side is not known.
  bool compare_pair(const DeclarationRef& fortran, const DeclarationRef& c) {
    if (!is_fully_known(*fortran) || !is_fully_known(*c)) return false;
    if (fortran->kind == Kind::structure) {
      meet(fortran, c, "");
      return true;
    }
    const auto on_meeting = [&](const auto& ours, const auto& theirs) {
      meet(ours, theirs, fortran->symbol);
    };
    for (auto& mismatch : compare(*fortran, *c, on_meeting))
      pairing.problems.push_back({std::move(mismatch), fortran, c});
    return true;
  }

  void compare_all(const DeclarationRef& fortran, const Declarations& partners) {
    bool is_checked = false;
    for (const auto& partner : partners) is_checked |= compare_pair(fortran, partner);
    if (is_checked) {
      ++pairing.checked;
    } else {
      pairing.unchecked.push_back({fortran, fmt::format("one of its types is not known in {}",
                                                        is_fully_known(*fortran) ? "C" : "Fortran")});
    }
  }

  void meet(const DeclarationRef& fortran, const DeclarationRef& c, const std::string& user) {
    // A type from a module comes with no file, and its defining file's reading has one.
    const auto own =
        fortran->location.file.empty() ? own_structures_.find(fortran->symbol) : own_structures_.end();
    const DeclarationRef& ours = own != own_structures_.end() ? own->second : fortran;
    met_in_fortran_.insert(ours.get());
    const auto [entry, is_new] = meetings_.try_emplace(
        fmt::format("{} {} {} {} {}:{}", ours->location.file.string(), ours->symbol, ours->text, c->text,
                    c->location.file.lexically_normal().string(), c->location.line),
        Meeting{ours, c});
    Meeting& meeting = entry->second;
    if (is_new) {
      meeting.mismatches = compare(
          *ours, *c, [&](const auto& one, const auto& other) { meeting.inner.emplace_back(one, other); });
    } else if (user.empty() || (!meeting.used_by.empty() && meeting.used_by.back() == user)) {
      return;
    }
    if (!user.empty()) meeting.used_by.push_back(user);
    for (const auto& [one, other] : meeting.inner) meet(one, other, user);
  }

  // For a structure that travels behind a type(c_ptr).
  void match_structure_by_name(const DeclarationRef& fortran) {
    const Declarations partners = nearest_in_tree(c_structures_[fortran->name], fortran->location.file);
    if (met_in_fortran_.contains(fortran.get())) {
      ++pairing.checked;
    } else if (partners.empty()) {
      ++pairing.without_partner;
    } else {
      compare_all(fortran, {partners.front()});
    }
  }

  void match_symbol(const DeclarationRef& fortran) {
    const fs::path& file = fortran->location.file;
    const Declarations& declared = by_symbol_[fortran->symbol];
    const Declarations defined = nearest_in_tree(those(declared, &Declaration::is_definition), file);
    const bool is_ours = defined_in_fortran_.contains(fortran->symbol);
    const bool is_of_library = std::ranges::any_of(declared, &Declaration::is_of_library);
    const Declarations hidden =
        nearest_in_tree(those(out_of_reach_[fortran->symbol],
                              [&](const Declaration& one) {
                                return !one.is_of_library && one.kind == fortran->kind &&
                                       (is_ours ? declared.empty() && !one.is_definition
                                                : one.is_definition || declared.empty());
                              }),
                        file);
    if (defined.empty() && !is_of_library && !hidden.empty()) return report_linkage(fortran, hidden.back());
    if (declared.empty()) return report_missing(fortran, is_ours);

    const Declarations partners =
        defined.empty() ? Declarations{nearest_in_tree(declared, file).front()} : defined;
    if (partners.front()->is_kernel) {
      report(Rule::linkage, "it is a __global__ kernel, which runs only when it is launched",
             "Bind to a host function that launches it with <<<>>>.", fortran, partners.front());
    }
    compare_all(fortran, partners);
    if (defined.empty() && !is_of_library && !is_ours) {
      report(Rule::undefined, "C declares it, and none of these files defines it",
             "Give the file that defines it, if there is one.", fortran, partners.front());
    }
  }

  void report_linkage(const DeclarationRef& fortran, const DeclarationRef& c) {
    if (c->is_static) {
      report(Rule::linkage, "C gives it internal linkage",
             "Take static off, and keep it out of an unnamed namespace.", fortran, c);
    } else {
      const bool is_overload = !by_symbol_[fortran->symbol].empty();
      report(Rule::linkage, fmt::format("it lacks extern \"C\", so its symbol is {}", c->symbol),
             is_overload ? "Include its extern \"C\" declaration, and give the two the same arguments."
                         : "Put extern \"C\" before it.",
             fortran, c);
    }
    compare_all(fortran, {c});
  }

  void report_missing(const DeclarationRef& fortran, bool is_ours) {
    const std::string& symbol = fortran->symbol;
    const auto in_other_case = spare_by_lower_case_.find(lower_case(symbol));
    const bool has_other_case =
        in_other_case != spare_by_lower_case_.end() && in_other_case->second->kind == fortran->kind;
    if (is_ours && !has_other_case) {
      ++pairing.without_partner;
      return;
    }
    std::optional<std::string> nearest;
    if (has_other_case) {
      nearest = in_other_case->second->name;
    } else if (spare_by_lower_case_.contains(lower_case(symbol) + "_v2")) {
      nearest = spare_by_lower_case_.at(lower_case(symbol) + "_v2")->name;
    } else if (names_compared_ < most_names_compared) {
      names_compared_ += spare_names_.size();
      nearest = nearest_to(symbol, spare_names_);
    }
    report(Rule::undefined,
           fmt::format("nothing here {} this name{}", is_ours ? "uses" : "defines",
                       nearest ? fmt::format("; the nearest is '{}'", *nearest) : ""),
           nearest
               ? fmt::format("If that is meant, write bind(c, name=\"{}\").", *nearest)
               : "Give the file or the header that has it. Without name=, the binding name is in lower case.",
           fortran, nullptr);
    pairing.unchecked.push_back({fortran, no_c_declaration});
  }

  std::set<std::string> bound_;
  std::set<std::string> defined_in_fortran_;
  std::map<std::string, DeclarationRef> own_structures_;
  std::map<std::string, Declarations> by_symbol_;
  std::map<std::string, Declarations> out_of_reach_;
  std::map<std::string, Declarations> c_structures_;
  std::map<std::string, DeclarationRef> spare_by_lower_case_;
  Words spare_names_;
  std::size_t names_compared_ = 0;
  std::map<std::string, Meeting> meetings_;
  std::set<const Declaration*> met_in_fortran_;
};

}  // namespace

Pairing pair_declarations(const Declarations& fortran, const Declarations& c) {
  return Matcher(fortran, c).pairing;
}

}  // namespace fcuda::check
