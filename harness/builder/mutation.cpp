#include "builder/mutation.h"

namespace fcuda {
namespace {

// It takes no notice of its arguments and returns 0, and every link has it.
const std::string idle_function = "sched_yield";

bool is_fortran(const std::string& object) {
  return !find_match(object, R"(\.(c|cpp|cu)\.o$|device_link\.o$)");
}

// `kind` is nm's letter: U for a name that the object needs, T for a function that it defines.
Words symbols_of(const Toolchain& toolchain, const std::string& object, const std::string& kind) {
  Words names;
  for (const auto& line :
       split(run_command({toolchain.nm, "-P", object}, ".", toolchain.compile_limit).output, '\n')) {
    const Words fields = split(line, ' ');
    if (fields.size() >= 2 && fields[1] == kind) names.push_back(fields[0]);
  }
  return names;
}

Words calls_to_idle(const Toolchain& toolchain, const Words& objects) {
  Words called;
  Words defined;
  for (const auto& object : objects) {
    if (is_fortran(object)) {
      append(called, symbols_of(toolchain, object, "U"));
    } else {
      append(defined, symbols_of(toolchain, object, "T"));
    }
  }
  Words own = called;
  std::erase_if(own, [&](const auto& name) { return !has(defined, name) || name.starts_with("fcuda_"); });
  std::erase_if(called, [](const auto& name) { return !find_match(name, "^(cu[a-z]*[A-Z]|fcuda_engine_)"); });
  return own.empty() ? called : own;
}

}  // namespace

Words with_idle_callees(const Toolchain& toolchain, Words objects, const fs::path& directory) {
  const Words idled = calls_to_idle(toolchain, objects);
  bool has_changed = false;
  for (auto& object : objects) {
    if (!is_fortran(object)) continue;
    const fs::path copy = directory / fs::path(object).filename();
    fs::copy_file(object, copy);
    object = copy;
    const Words before = symbols_of(toolchain, object, "U");
    for (const auto& name : before) {
      // One at a time: objcopy refuses to give two symbols the same name in one run.
      if (has(idled, name))
        run_command({toolchain.objcopy, "--redefine-sym", name + "=" += idle_function, object}, ".",
                    toolchain.compile_limit);
    }
    has_changed = has_changed || symbols_of(toolchain, object, "U") != before;
  }
  return has_changed ? objects : Words{};
}

}  // namespace fcuda
