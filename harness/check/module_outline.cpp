#include "check/module_outline.h"

#include <fmt/format.h>

#include "check/symbol_dump.h"

namespace fcuda::check {
namespace {

// In the order of the source, which has inner types first.
std::string type_definitions(const Scope& module, const std::vector<DeclarationRef>& declarations) {
  std::string text;
  for (const Scope& child : module.children) {
    if (child.kind != "DerivedType") continue;
    const auto found =
        std::ranges::find(declarations, fmt::format("{}::{}", module.name, child.name), &Declaration::symbol);
    if (found != declarations.end() && is_fully_known(**found))
      text += replace_all((*found)->text, "; ", "\n") + "\nend type\n";
  }
  return text;
}

std::string outline(const Scope& module, const std::vector<DeclarationRef>& declarations) {
  std::string uses;
  std::string constants;
  Words hidden;
  for (const auto& [name, symbol] : module.symbols) {
    const std::string_view value = value_after(symbol.details, " init:");
    if (symbol.details.starts_with("Use from ") && (symbol.has("PARAMETER") || symbol.has("BIND(C)")) &&
        !symbol.has("Function") && !symbol.has("Subroutine")) {
      uses += fmt::format("use {}, only: {} => {}\n", value_after(symbol.details, " in "), name,
                          value_after(symbol.details, "Use from "));
    } else if (symbol.has("PARAMETER") && contains(symbol.details, "type: INTEGER(") &&
               find_match(std::string(value), "^-?[0-9]+_[0-9]$")) {
      constants +=
          fmt::format("{}, parameter :: {} = {}\n", value_after(symbol.details, " type: "), name, value);
    } else {
      continue;
    }
    if (symbol.has("PRIVATE")) hidden.push_back(fmt::format("private :: {}\n", name));
  }
  return fmt::format("module {}\n{}{}{}{}end module\n", module.name, uses, constants, join(hidden, ""),
                     type_definitions(module, declarations));
}

}  // namespace

std::string outline_modules(std::string_view dump, const std::vector<DeclarationRef>& declarations) {
  Scope global;
  read_symbol_dump(dump, global);
  std::string text;
  for (const Scope& scope : global.children) {
    const Symbol* symbol = global.symbol(scope.name);
    if (scope.kind == "Module" && symbol != nullptr && !symbol->has("ModFile") &&
        !scope.name.starts_with('.'))
      text += outline(scope, declarations);
  }
  return text;
}

}  // namespace fcuda::check
