#include "check/fortran_declarations.h"

#include <fmt/format.h>

#include "check/symbol_dump.h"

namespace fcuda::check {
namespace {

using enum Type::Kind;
constexpr int deepest_lookup = 100;

// A name where it is declared.
struct Origin {
  const Scope* scope = nullptr;
  std::string_view name;

  [[nodiscard]] const Scope* own_scope() const { return scope != nullptr ? scope->child(name) : nullptr; }
};

std::string_view shape_of(const Symbol& symbol) {
  const std::string_view shape = value_after(symbol.details, " shape: ", "\n");
  return shape.substr(0, shape.find(' '));
}

// Of a shape such as "1_8:2_8,-1_8:1_8". 0 unless every bound is a number.
std::size_t element_count(std::string_view shape) {
  if (shape.find_first_not_of("0123456789-_:,") != std::string_view::npos) return 0;
  long long count = 1;
  for (const auto& bounds : split(shape, ',')) {
    if (bounds.ends_with(':')) return 0;
    count *= std::max(0LL, leading_number(value_after(bounds, ":")) - leading_number(bounds) + 1);
  }
  return count;
}

std::string shape_text(std::string_view shape) {
  if (shape.empty()) return {};
  if (contains(shape, "(")) return "(...)";
  Words dimensions = split(replace_all(std::string(shape), "_8", ""), ',');
  for (auto& bounds : dimensions) {
    if (bounds.starts_with("1:")) bounds = bounds == "1:" ? ":" : bounds.substr(2);
  }
  return "(" + join(dimensions, ",") + ")";
}

bool needs_descriptor(const Symbol& symbol) {
  const std::string_view shape = shape_of(symbol);
  return symbol.has("POINTER") || symbol.has("ALLOCATABLE") || shape.ends_with(':') || shape == ".." ||
         contains(symbol.details, "type: CHARACTER(*");
}

Type intrinsic_type(std::string_view category, std::string_view parameters) {
  const std::size_t kind = leading_number(parameters.substr(parameters.rfind(',') + 1));
  const std::size_t real_size = kind == 10 ? 16 : kind == 3 ? 2 : kind;
  if (kind == 0 || contains(parameters, "(")) return {};
  if (category == "INTEGER" || category == "UNSIGNED") return {integer, kind, kind};
  if (category == "LOGICAL") return {logical, kind, kind};
  if (category == "CHARACTER") return {character, kind, kind};
  if (category == "REAL") return {real, real_size, real_size};
  return category == "COMPLEX" ? Type{complex, 2 * real_size, real_size} : Type{};
}

class DumpConverter {
 public:
  DumpConverter(std::string_view dump, const fs::path& file, const std::set<std::string>& doubtful)
      : file_(file), doubtful_(doubtful) {
    read_symbol_dump(dump, global_);
    for (const Scope& scope : global_.children) {
      if (scope.kind == "IntrinsicModules") intrinsic_modules_ = &scope;
    }
    collect(global_);
  }

  std::vector<DeclarationRef> declarations;

 private:
  [[nodiscard]] Origin origin_of(const Scope& start, std::string_view name) const {
    const Scope* scope = &start;
    for (int step = 0; scope != nullptr && step < deepest_lookup; ++step) {
      const Symbol* symbol = scope->symbol(name);
      if (symbol == nullptr || symbol->details.starts_with("HostAssoc")) {
        scope = scope->parent;
      } else if (symbol->details.starts_with("Use from ")) {
        const std::string_view module = value_after(symbol->details, " in ");
        name = value_after(symbol->details, "Use from ");
        scope = global_.child(module);
        if (scope == nullptr && intrinsic_modules_ != nullptr) scope = intrinsic_modules_->child(module);
      } else {
        return {scope, name};
      }
    }
    return {nullptr, name};
  }

  TypeRef derived_type(const Scope& scope, std::string_view name) {
    if (name == "*") return make_type({nothing});
    const Origin origin = origin_of(scope, name);
    for (const std::string_view pointer_name : {"c_ptr", "c_funptr", "c_devptr"}) {
      if (origin.name == pointer_name || origin.name == fmt::format("__builtin_{}", pointer_name))
        return make_type({address, sizeof(void*), sizeof(void*)});
    }
    const Scope* own = origin.own_scope();
    return own != nullptr && own->kind == "DerivedType" ? structure_of(*own) : make_type({});
  }

  TypeRef structure_of(const Scope& scope) {
    // Entered first as unknown, since a type that is not interoperable may point at itself.
    if (const auto [known, is_new] = structures_.try_emplace(&scope, make_type({})); !is_new)
      return known->second;
    Declaration declaration = start(Declaration::Kind::structure, scope.name);
    for (const auto& [name, symbol] : scope.symbols) declaration.members.push_back(stored(scope, symbol));
    std::ranges::stable_sort(declaration.members, {}, &Entity::offset);
    declaration.text = fmt::format("type, bind(c) :: {}; {}", scope.name, texts_of(declaration.members));
    if (!is_own(scope)) declaration.location.file.clear();
    declaration.symbol = fmt::format("{}::{}", scope.parent->name, scope.name);
    return structures_[&scope] = sized(declaration, leading_number(value_after(scope.heading, "size=")),
                                       leading_number(value_after(scope.heading, "alignment=")));
  }

  // Its type and its text, before it is known how it is passed.
  Entity element(const Scope& scope, const Symbol& symbol) {
    const std::string_view spelled = value_after(symbol.details, " type: ");
    const std::string_view category = spelled.substr(0, spelled.find('('));
    std::string_view parameters = value_after(spelled, "(");
    if (!parameters.empty()) parameters.remove_suffix(1);
    Entity entity{std::string(symbol.name), {}, lower_case(spelled)};
    entity.type = category == "TYPE" ? derived_type(scope, parameters)
                                     : make_type(intrinsic_type(category, parameters));
    if (parameters == "4" && doubtful_.contains(entity.name)) entity.type = make_type({});
    if (category == "CHARACTER") entity.text = parameters.starts_with('*') ? "character(*)" : "character";
    for (const char* attribute : {"VALUE", "POINTER", "ALLOCATABLE", "OPTIONAL"}) {
      if (symbol.has(attribute)) entity.text += ", " + lower_case(attribute);
    }
    entity.text += fmt::format(" :: {}{}", symbol.name, shape_text(shape_of(symbol)));
    return entity;
  }

  Entity stored(const Scope& scope, const Symbol& symbol) {
    Entity entity = element(scope, symbol);
    if (needs_descriptor(symbol)) entity.type = make_type({});
    entity.count = element_count(shape_of(symbol));
    if (entity.type->kind == character)
      entity.count *= leading_number(value_after(symbol.details, "CHARACTER("));
    if (entity.count == 0) entity.type = make_type({});
    entity.offset = leading_number(value_after(symbol.attributes, "offset="));
    return entity;
  }

  Entity argument(const Scope& scope, const std::string& name, int depth) {
    const Symbol* symbol = scope.symbol(name);
    if (symbol == nullptr) return {name, make_type({}), name};
    if (symbol->details.starts_with("ProcEntity") || symbol->details.starts_with("Subprogram")) {
      Type callback{function};
      if (auto interface = depth < 2 ? procedure(scope, *symbol, depth + 1) : std::nullopt)
        callback.parts = std::make_shared<Declaration>(std::move(*interface));
      const TypeRef passed = pointer_to(make_type(callback));
      return {name, symbol->has("POINTER") ? pointer_to(passed) : passed, "procedure :: " + name};
    }
    Entity entity = element(scope, *symbol);
    if (needs_descriptor(*symbol)) {
      entity.type = pointer_to(make_type({descriptor}));
    } else if (!symbol->has("VALUE")) {
      entity.type = pointer_to(entity.type, !shape_of(*symbol).empty());
    }
    return entity;
  }

  // "(REAL(8) x,TYPE(t) y,f)" lists the arguments in order.
  static Words argument_names(std::string_view details) {
    Words names;
    std::string word;
    int depth = 0;
    for (const char letter : details.substr(details.find(" (") + 1)) {
      depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
      if ((depth == 0 || (depth == 1 && letter == ',')) && !word.empty()) names.push_back(word);
      if (depth == 0) break;
      word += letter;
      if (contains("(), ", std::string_view(&letter, 1))) word.clear();
    }
    return names;
  }

  std::optional<Declaration> procedure(const Scope& scope, const Symbol& symbol, int depth) {
    Origin origin{&scope, symbol.name};
    const Symbol* named = &symbol;
    for (int step = 0; named != nullptr && named->details.starts_with("ProcEntity") && step < deepest_lookup;
         ++step) {
      origin = origin_of(*origin.scope, value_after(named->details, "ProcEntity "));
      named = origin.scope != nullptr ? origin.scope->symbol(origin.name) : nullptr;
    }
    const Scope* own = origin.own_scope();
    if (const auto host = value_after(symbol.details, " entry in "); !host.empty()) own = scope.child(host);
    if (own == nullptr) return std::nullopt;
    // A generic of the same name hides the specific, except in the specific's own scope.
    const Symbol* itself = own->symbol(origin.name);
    if (named == nullptr || !named->details.starts_with("Subprogram")) named = itself;
    if (named == nullptr || !contains(named->details, "Subprogram")) return std::nullopt;
    const std::string_view details = named->details.substr(named->details.find("Subprogram"));

    Declaration declaration = start(Declaration::Kind::procedure, symbol.name);
    const Words names = argument_names(details);
    for (const auto& name : names) declaration.members.push_back(argument(*own, name, depth));
    declaration.value = {"", make_type({nothing}), "no result"};
    const std::string_view result = value_after(value_after(details, " result:", "\n"), " ");
    if (const Symbol* found = own->symbol(result)) {
      declaration.value = element(*own, *found);
      if (declaration.value.type->size == 4 && doubtful_.contains(declaration.name))
        declaration.value.type = make_type({});
    }
    auto all = declaration.members;
    if (!result.empty()) all.push_back(declaration.value);
    declaration.text = fmt::format("{} {}({}){}{}", result.empty() ? "subroutine" : "function", symbol.name,
                                   join(names, ", "), all.empty() ? "" : "; ", texts_of(all));
    return declaration;
  }

  Declaration common_block(const Scope& scope, const Symbol& symbol) {
    Declaration block = start(Declaration::Kind::structure, symbol.name);
    for (const auto& name : split(symbol.details.substr(symbol.details.rfind(':') + 1), ' ')) {
      if (const Symbol* member = scope.symbol(name)) block.members.push_back(stored(scope, *member));
    }
    block.text = fmt::format("common /{}/; {}", symbol.name, texts_of(block.members));
    block.symbol = fmt::format("/{}/", symbol.name);
    const std::size_t alignment = std::max(1LL, leading_number(value_after(symbol.details, "alignment=")));
    const std::size_t used = leading_number(value_after(symbol.attributes, "size="));
    Declaration variable = start(Declaration::Kind::variable, symbol.name);
    variable.text = block.text;
    variable.value = {variable.name, sized(block, (used + alignment - 1) / alignment * alignment, alignment),
                      block.text};
    return variable;
  }

  [[nodiscard]] Declaration start(Declaration::Kind kind, std::string_view name) const {
    Declaration declaration;
    declaration.kind = kind;
    declaration.name = name;
    declaration.location.file = file_;
    return declaration;
  }

  static std::string texts_of(const std::vector<Entity>& entities) {
    Words texts;
    texts.reserve(entities.size());
    for (const auto& entity : entities) texts.push_back(entity.text);
    return join(texts, "; ");
  }

  // The dump also holds the modules that the file uses.
  [[nodiscard]] bool is_own(const Scope& scope) const {
    if (scope.parent == nullptr) return true;
    const Symbol* symbol = scope.kind == "Module" ? scope.parent->symbol(scope.name) : nullptr;
    return &scope != intrinsic_modules_ && (symbol == nullptr || !symbol->has("ModFile")) &&
           is_own(*scope.parent);
  }

  void add(const Scope& scope, const Symbol& symbol, std::string_view details) {
    const std::string_view binding = value_after(details, " bindName:");
    if (binding.empty() || symbol.has("ABSTRACT") || contains(details, " dummy ")) return;
    Declaration declaration = start(Declaration::Kind::variable, symbol.name);
    if (details.starts_with("CommonBlock")) {
      declaration = common_block(scope, symbol);
    } else if (details.starts_with("ObjectEntity")) {
      declaration.value = stored(scope, symbol);
      declaration.text = declaration.value.text;
    } else if (const auto found = procedure(scope, symbol, 0)) {
      declaration = *found;
      declaration.occurrence = occurrences_[symbol.name]++;
    } else {
      declaration.kind = Declaration::Kind::procedure;
      declaration.value.type = make_type({});
    }
    declaration.symbol = binding;
    declaration.is_definition =
        !details.starts_with("ProcEntity") && (!contains(details, "isInterface") || symbol.has("MODULE"));
    declarations.push_back(std::make_shared<Declaration>(std::move(declaration)));
  }

  void collect(const Scope& scope) {
    for (const auto& [name, symbol] : scope.symbols) {
      const Scope* own = scope.child(name);
      if (own != nullptr && own->kind == "DerivedType") {
        // A constructor's generic name hides the type's attributes.
        if (symbol.has("BIND(C)") && is_own(scope)) declarations.push_back(structure_of(*own)->parts);
      } else if (symbol.details.starts_with("Generic") && own != nullptr && own->symbol(name) != nullptr) {
        if (is_own(scope)) add(scope, symbol, own->symbol(name)->details);
      } else if (!symbol.details.starts_with("HostAssoc") && !contains(symbol.details, " moduleInterface:") &&
                 contains(symbol.details, "bindName:") && is_own(scope)) {
        add(scope, symbol, symbol.details);
      }
    }
    for (const Scope& child : scope.children) {
      if (child.kind != "DerivedType") collect(child);
    }
  }

  const fs::path& file_;
  const std::set<std::string>& doubtful_;
  Scope global_;
  const Scope* intrinsic_modules_ = nullptr;
  std::map<const Scope*, TypeRef> structures_;
  std::map<std::string_view, int> occurrences_;
};

}  // namespace

std::vector<DeclarationRef> declarations_in(std::string_view dump, const fs::path& file,
                                            const std::set<std::string>& doubtful) {
  return DumpConverter(dump, file, doubtful).declarations;
}

}  // namespace fcuda::check
