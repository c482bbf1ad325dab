#include "sweep/sources.h"

#include <fmt/format.h>

#include <utility>

#include "support/text.h"

namespace fcuda::sweep {
namespace {

const std::string c_prelude = R"(#include <stdint.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static int number, arrived;

static void expect(int holds, const char* what) {
  if (holds) return;
  printf("%d wrong %s\n", number, what);
  fflush(stdout);
  _exit(99);
}
#define EXPECT(condition) expect(condition, #condition)

// Overwrites the floating-point argument registers, so that no value arrives just because it was left there.
static void scrub(double a, double b, double c, double d, double e, double f, double g, double h) {}
#define SCRUB() scrub(0, 0, 0, 0, 0, 0, 0, 0)

static int fails(int its_number, void (*run)(void)) {
  number = its_number;
  fflush(stdout);
  if (fork() == 0) {
    alarm(10);
    run();
    EXPECT(arrived);
    printf("%d pass\n", number);
    fflush(stdout);
    _exit(0);
  }
  int status = 0;
  if (wait(&status) < 0) return 1;
  if (WIFSIGNALED(status)) printf("%d crash killed by signal %d\n", number, WTERMSIG(status));
  return status != 0;
}
)";

// Names the signatures' structures, inner ones first.
class Declarations {
 public:
  explicit Declarations(const Numbered& signatures) {
    for (const auto& [number, signature] : signatures) {
      for (const auto& type : signature.arguments) c_type(type);
      for (const auto& type : signature.result) c_type(type);
    }
  }

  std::string fortran;
  std::string c;

  std::string fortran_type(const Type& type) {
    return type.scalar != nullptr ? std::string(type.scalar->in_fortran) : "type(" + declare(type) + ")";
  }
  std::string c_type(const Type& type) {
    return type.scalar != nullptr ? std::string(type.scalar->in_c) : "struct " + declare(type);
  }

 private:
  std::string declare(const Type& type) {
    const std::string key = name_of(Type{nullptr, type.members});
    if (names_.contains(key)) return names_.at(key);
    std::string components;
    std::string members;
    for (std::size_t i = 1; const auto& member : type.members) {
      const bool is_array = member.extent > 0;
      components += fmt::format("    {} :: m{}{}\n", fortran_type(member), i,
                                is_array ? fmt::format("({})", member.extent) : "");
      members += fmt::format("  {} m{}{};\n", c_type(member), i++,
                             is_array ? fmt::format("[{}]", member.extent) : "");
    }
    const std::string name = fmt::format("t{}", names_.size() + 1);
    fortran += fmt::format("  type, bind(c) :: {}\n{}  end type\n", name, components);
    c += fmt::format("struct {} {{\n{}}};\n", name, members);
    return names_[key] = name;
  }

  std::map<std::string, std::string> names_;
};

// The call that is not under test: every argument by reference, and the result as one more.
Signature plain_twin(Signature signature) {
  append(signature.arguments, std::exchange(signature.result, {}));
  for (auto& argument : signature.arguments) argument.by_reference = true;
  return signature;
}

// `count` is the number of arguments of the signature under test; one past them stands for its result.
Words argument_names(const Signature& signature, std::size_t count) {
  Words names;
  for (std::size_t i = 0; i < signature.arguments.size(); ++i)
    names.push_back(i < count ? fmt::format("a{}", i + 1) : "r");
  return names;
}

// Lines of a few names each, since a Fortran line is short.
std::string continued(const Words& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i)
    text += (i == 0 ? "" : i % 12 == 0 ? ", &\n        " : ", ") + names[i];
  return text;
}

std::string fortran_procedure(const Signature& signature, const Words& names, const std::string& name,
                              const std::string& first_lines, const std::string& body, Declarations& types) {
  const bool is_function = !signature.result.empty();
  const char* kind = is_function ? "function" : "subroutine";
  std::string text = fmt::format("{} {}({}){} bind(c)\n{}", kind, name, continued(names),
                                 is_function ? " result(r)" : "", first_lines);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Type& argument = signature.arguments[i];
    text += fmt::format("  {}{} :: {}\n", types.fortran_type(argument),
                        argument.by_reference ? "" : ", value", names[i]);
  }
  if (is_function) text += fmt::format("  {} :: r\n", types.fortran_type(signature.result[0]));
  return text + body + "end " + kind + "\n";
}

std::string c_head(const Signature& signature, const Words& names, const std::string& name,
                   Declarations& types) {
  Words parameters;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Type& argument = signature.arguments[i];
    parameters.push_back(types.c_type(argument) + (argument.by_reference ? "* " : " ") + names[i]);
  }
  return fmt::format("{} {}({})", signature.result.empty() ? "void" : types.c_type(signature.result[0]), name,
                     parameters.empty() ? "void" : join(parameters, ", "));
}

// No two values of a signature are alike, as far as their types allow, and each fills its width.
std::string c_value(const Scalar& scalar, int serial) {
  if (scalar.is_floating()) return fmt::format("{}.25", serial);
  if (scalar.name == "bool") return serial % 3 == 0 ? "0" : "1";
  if (scalar.name == "char") return fmt::format("'{}'", static_cast<char>('A' + serial % 26));
  if (scalar.name == "ptr") return fmt::format("(void*)0x7ab0{:08x}", 16 * serial);
  const std::int64_t magnitude =
      (std::int64_t{1} << (8 * scalar.bytes - 3)) + (scalar.bytes == 1 ? serial % 90 : serial);
  return std::to_string(serial % 2 == 0 ? magnitude : -magnitude);
}

// A line for each value in `place`: an assignment, or a check.
std::string c_lines(const Type& type, const std::string& place, bool assigns, int& serial) {
  std::string text;
  if (type.extent > 0) {
    for (int i = 0; i < type.extent; ++i)
      text += c_lines({type.scalar, type.members}, fmt::format("{}[{}]", place, i), assigns, serial);
  } else if (type.scalar == nullptr) {
    for (std::size_t i = 1; const auto& member : type.members)
      text += c_lines(member, fmt::format("{}.m{}", place, i++), assigns, serial);
  } else {
    for (const auto& part : type.scalar->is_complex() ? Words{"__real__ ", "__imag__ "} : Words{""}) {
      const std::string value = c_value(*type.scalar, ++serial);
      text += assigns ? fmt::format("  {}{} = {};\n", part, place, value)
                      : fmt::format("  EXPECT({}{} == {});\n", part, place, value);
    }
  }
  return text;
}

struct Pair {
  explicit Pair(const Signature& tested)
      : outer(tested.from_c ? tested : plain_twin(tested)),
        inner(tested.from_c ? plain_twin(tested) : tested),
        outer_names(argument_names(outer, tested.arguments.size())),
        inner_names(argument_names(inner, tested.arguments.size())) {}

  Signature outer;  // fortran_N
  Signature inner;  // c_N
  Words outer_names;
  Words inner_names;
};

std::string c_functions(std::size_t number, const Signature& tested, Declarations& types) {
  const Pair pair(tested);
  std::string receive = "  arrived = 1;\n";
  std::string send;
  Words actuals;
  int received = 0;
  int sent = 0;
  for (std::size_t i = 0; i < pair.outer_names.size(); ++i)
    actuals.push_back((pair.outer.arguments[i].by_reference ? "&" : "") + pair.outer_names[i]);
  for (std::size_t i = 0; const auto& argument : tested.arguments) {
    const std::string& name = pair.inner_names[i];
    receive +=
        c_lines(argument, pair.inner.arguments[i++].by_reference ? name + "[0]" : name, false, received);
    send += fmt::format("  {} {};\n", types.c_type(argument), name) + c_lines(argument, name, true, sent);
  }
  const std::string call = fmt::format("fortran_{}({});\n", number, join(actuals, ", "));
  if (!tested.from_c) send += "  SCRUB();\n";
  if (tested.result.empty()) {
    send += "  " + call;
  } else {
    const Type& result = tested.result[0];
    const std::string variable = fmt::format("  {} r = {{0}};\n", types.c_type(result));
    receive += tested.from_c ? c_lines(result, "r[0]", true, received) + "  SCRUB();\n"
                             : variable + c_lines(result, "r", true, received) + "  return r;\n";
    send += variable + (tested.from_c ? "  r = " : "  ") + call + c_lines(result, "r", false, sent);
  }
  const std::string outer = c_head(pair.outer, pair.outer_names, fmt::format("fortran_{}", number), types);
  const std::string inner = c_head(pair.inner, pair.inner_names, fmt::format("c_{}", number), types);
  return fmt::format("\n{};\n\n{} {{\n{}}}\n\nstatic void run_{}(void) {{\n{}}}\n", outer, inner, receive,
                     number, send);
}

}  // namespace

std::string fortran_source(const Numbered& signatures) {
  Declarations types(signatures);
  std::string interfaces;
  std::string procedures;
  for (const auto& [number, signature] : signatures) {
    const Pair pair(signature);
    const std::string call = fmt::format(
        "  {} c_{}({})\n", pair.inner.result.empty() ? "call" : "r =", number, continued(pair.inner_names));
    interfaces +=
        fortran_procedure(pair.inner, pair.inner_names, fmt::format("c_{}", number), "  import\n", "", types);
    procedures +=
        fortran_procedure(pair.outer, pair.outer_names, fmt::format("fortran_{}", number), "", call, types);
  }
  return fmt::format(
      "module sweep_{}\n  use, intrinsic :: iso_c_binding\n  implicit none\n{}  interface\n{}  end "
      "interface\n"
      "contains\n{}end module\n",
      signatures.begin()->first, types.fortran, indent_lines(interfaces, "    "),
      indent_lines(procedures, "  "));
}

std::string c_source(const Numbered& signatures) {
  Declarations types(signatures);
  std::string text = c_prelude + types.c;
  std::string trials;
  for (const auto& [number, signature] : signatures) {
    text += c_functions(number, signature, types);
    trials += fmt::format("  failed |= fails({0}, run_{0});\n", number);
  }
  return text + "\nint main(void) {\n  int failed = 0;\n" + trials + "  return failed;\n}\n";
}

}  // namespace fcuda::sweep
