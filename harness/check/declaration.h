#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/text.h"

// What either front end says of a procedure, a type or a variable, in the terms of the C calling convention.
namespace fcuda::check {

struct Location {
  fs::path file;
  int line = 0;
  int column = 0;
};

struct Type;
using TypeRef = std::shared_ptr<const Type>;

// An argument, a component or a variable.
struct Entity {
  std::string name;
  TypeRef type;
  std::string text;        // as its language would declare it
  std::size_t count = 1;   // of an array's elements; 0 if it is not known
  std::size_t offset = 0;  // of a component
  Location location{};     // in C only; a Fortran name is looked up when it is needed
};

struct Declaration;

struct Type {
  enum class Kind {
    unknown,
    nothing,  // void, and also type(*)
    integer,  // and enumerations
    logical,
    character,
    real,
    complex,
    pointer,  // and an argument that is passed by reference
    address,  // type(c_ptr) and type(c_funptr), which may point at anything
    descriptor,
    function,
    structure,
    opaque  // a structure that is only declared
  };
  Kind kind = Kind::unknown;
  std::size_t size = 0;
  std::size_t alignment = 0;
  TypeRef target{};                            // of a pointer
  std::shared_ptr<const Declaration> parts{};  // of a structure, and of a function whose interface is known
  bool is_array = false;                       // of a Fortran argument
  bool is_const = false;                       // of a C pointer's target
};

struct Declaration {
  enum class Kind { procedure, variable, structure };
  Kind kind = Kind::procedure;
  std::string name;
  std::string symbol;  // what the linker sees
  std::string text;
  Location location;   // a Fortran one has only its file
  int occurrence = 0;  // among the Fortran file's procedures or types of this name
  std::vector<Entity> members;
  Entity value;  // a procedure's result, or the variable itself
  bool is_definition = false;

  // In C only.
  bool is_of_library = false;  // it stands in a system header
  bool is_variadic = false;
  bool is_kernel = false;
  bool is_static = false;
  bool has_no_prototype = false;
  bool has_overlaps = false;  // a union, or bit-fields
};

using DeclarationRef = std::shared_ptr<const Declaration>;

struct Unreadable {
  fs::path file;
  std::string cause;
};

struct Reading {
  std::vector<DeclarationRef> declarations;
  std::vector<Unreadable> unreadable;

  void add(const Reading& more) {
    append(declarations, more.declarations);
    append(unreadable, more.unreadable);
  }
};

// False if the front end could not work out one of its types.
bool is_fully_known(const Declaration& declaration);

inline TypeRef make_type(Type type) { return std::make_shared<const Type>(std::move(type)); }

inline TypeRef pointer_to(TypeRef target, bool is_array = false) {
  return make_type({Type::Kind::pointer, sizeof(void*), sizeof(void*), std::move(target), {}, is_array});
}

inline TypeRef sized(Declaration structure, std::size_t size, std::size_t alignment) {
  structure.value.type = make_type({Type::Kind::structure, size, alignment});
  return make_type(
      {Type::Kind::structure, size, alignment, {}, std::make_shared<Declaration>(std::move(structure))});
}

}  // namespace fcuda::check
