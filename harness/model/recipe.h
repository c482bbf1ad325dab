#pragma once

#include <string>

#include "model/case.h"
#include "model/compiler.h"

// How a variant is built with a compiler, as far as the suite's build and `repro` agree.
namespace fcuda {

// The Fortran compiler's further flags and libraries. Its probe says if the compiler cannot build the
// variant.
Feature fortran_options(const Compiler& compiler, const Case& subject, const Variant& variant);

// Each is shell text.
struct ScriptTools {
  std::string fortran;
  std::string cxx;
  std::string nvcc;
  std::string gpu_code;  // nvcc's option for the architectures
  std::string cuda_lib;
  std::string run_path;  // where the program will find the CUDA runtime, if it must know
};

// A program's link script, after the definitions of the tools that it calls. It is for bash.
std::string link_script_text(const Compiler& compiler, const Case& subject, const Variant& variant,
                             const ScriptTools& tools);

Words program_link_command(const Compiler& compiler, const Feature& options);

// What must stand before a program's name to start it.
Words launcher_of(const Variant& variant);

}  // namespace fcuda
