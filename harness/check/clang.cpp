#include "check/clang.h"

#include <future>

#include "check/c_declarations.h"
#include "support/cuda_toolkit.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/process.h"

namespace fcuda::check {
namespace {

using enum Source::Language;

// What nvcc includes unasked. clang's own version of this suits only the toolkits that its release knows.
const std::string cuda_prelude = R"(#pragma GCC system_header
#define __CUDACC__ 1
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_defines.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#undef __CUDACC__
#undef __noinline__
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS  // the C++ versions of these would double the time
#include <math.h>
#include <stdlib.h>
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <string.h>
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
)";

struct Library {
  const char* names;
  Words headers;
};

// cublas.h has the names without _v2, which are other functions. It cannot be read together with cublas_v2.h.
const std::vector<Library> libraries{
    {"^cuda", {"cuda_runtime_api.h", "cuda_profiler_api.h"}},
    {"^cublas", {"cublas_v2.h", "cublasXt.h", "cublasLt.h"}},
    {"^cublas", {"cublas.h"}},
    {"^cufft", {"cufft.h", "cufftXt.h"}},
    {"^cusparse", {"cusparse.h"}},
    {"^cusolver", {"cusolverDn.h", "cusolverSp.h"}},
    {"^curand", {"curand.h"}},
    {"^nvtx", {"nvtx3/nvToolsExt.h"}},
    {"^cu[A-Z]", {"cuda.h"}},
    {"^acc_", {"openacc.h"}},
    {"^omp_", {"omp.h"}},
    {"",
     {"ctype.h", "dlfcn.h", "fcntl.h", "math.h", "pthread.h", "sched.h", "signal.h", "stdio.h", "stdlib.h",
      "string.h", "sys/mman.h", "sys/resource.h", "sys/stat.h", "sys/time.h", "time.h", "unistd.h"}}};

Words include_folders(Words cxx) {
  const std::string name = cxx.front();
  append(cxx, {"-x", "c++", "-E", "-v", "/dev/null"});
  const Ending ending = run_command(cxx, ".", Seconds(60));
  const auto start = ending.output.find("<...> search starts here:");
  if (start == std::string::npos)
    throw Error("check needs a C++ compiler for its standard headers, and {} {}", name, ending.describe());
  Words folders;
  for (const auto& line :
       split(ending.output.substr(start, ending.output.find("End of search") - start), '\n')) {
    if (line.starts_with(" /")) folders.push_back(fs::weakly_canonical(trim(line)));
  }
  return folders;
}

// Errors inside system headers are left alone: they are written for another compiler, and a declaration that
// one of them spoils is marked invalid.
std::string first_error_in(CXTranslationUnit unit) {
  std::string error;
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit) && error.empty(); ++i) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
    const CXSourceLocation place = clang_getDiagnosticLocation(diagnostic);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
        clang_Location_isInSystemHeader(place) == 0) {
      const Location location = location_of(place);
      error =
          (location.file.empty() ? ""
                                 : fmt::format("{}:{}: ", location.file.filename().string(), location.line)) +
          text_of(clang_getDiagnosticSpelling(diagnostic));
    }
    clang_disposeDiagnostic(diagnostic);
  }
  return error + (error.ends_with("file not found") ? "; name its folder with -I" : "");
}

}  // namespace

Clang::Clang(const Words& cxx, const std::string& nvcc) {
  auto finding = std::async(include_folders, cxx);
  if (!nvcc.empty()) {
    toolkit_folders_ = nvcc_folders(nvcc, "-I");
    append(toolkit_folders_, nvcc_folders(nvcc, "-isystem"));
  }
  system_folders_ = finding.get();
  write_file(headers_.path / "prelude.h", cuda_prelude);
}

Words Clang::arguments_for(const Source& source) const {
  Words arguments{"-nostdinc", "-w", "-ferror-limit=0"};
  append(arguments, source.language == c ? Words{"-xc"} : Words{"-std=gnu++20", "-xc++"});
  if (source.language == cuda) {
    append(arguments, {"-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
                       "-include", headers_.path / "prelude.h"});
  }
  std::ranges::copy_if(source.flags, std::back_inserter(arguments), [&](const std::string& flag) {
    return !flag.starts_with("-std=") ||
           (!flag.starts_with("-std=f") && contains(flag, "++") == (source.language != c));
  });
  for (const auto& folder : toolkit_folders_) {
    if (!has(system_folders_, folder)) arguments.push_back("-isystem" + folder);
  }
  for (const auto& folder : system_folders_) {
    if (source.language != c || !contains(folder, "/c++")) arguments.push_back("-isystem" + folder);
  }
  return arguments;
}

Reading Clang::read_one(const Source& source, const Names& wanted, bool is_library) const {
  if (source.language == header) {
    Reading as_c = read_one({source.file, c, source.flags}, wanted, is_library);
    const Source as_cxx{source.file, toolkit_folders_.empty() ? cxx : cuda, source.flags};
    return as_c.unreadable.empty() ? as_c : read_one(as_cxx, wanted, is_library);
  }
  if (source.language == cuda && toolkit_folders_.empty())
    return {{}, {{source.file, "it needs the CUDA toolkit's headers, and nvcc is not on PATH"}}};
  const Words words = arguments_for(source);
  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const auto& word : words) arguments.push_back(word.c_str());
  CXIndex index = clang_createIndex(0, 0);
  CXTranslationUnit unit = clang_parseTranslationUnit(
      index, source.file.c_str(), arguments.data(), static_cast<int>(arguments.size()), nullptr, 0,
      CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing);
  Reading reading;
  const std::string error =
      unit != nullptr ? first_error_in(unit) : "libclang fails on it, with " + shell_join(source.flags);
  if (!error.empty()) reading.unreadable = {{source.file, error}};
  if (unit != nullptr) reading.declarations = declarations_in(unit, wanted, is_library);
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(index);
  return reading;
}

Reading Clang::read_all(const std::vector<Source>& sources, const Names& wanted, bool is_library) const {
  std::vector<Reading> readings(sources.size());
  for_each_at_once(sources.size(),
                   [&](std::size_t i) { readings[i] = read_one(sources[i], wanted, is_library); });
  Reading all;
  for (const auto& reading : readings) all.add(reading);
  return all;
}

Reading Clang::read(const std::vector<Source>& sources, const Names& wanted) const {
  Reading reading = read_all(sources, wanted, false);
  // A header that is named alone, or that is installed, declares a library's functions.
  const bool are_headers =
      std::ranges::all_of(sources, [](const Source& source) { return source.language == header; });
  for (auto& one : reading.declarations) {
    if (one->is_definition || !(are_headers || has(system_folders_, one->location.file.parent_path())))
      continue;
    auto marked = std::make_shared<Declaration>(*one);
    marked->is_of_library = true;
    one = marked;
  }
  return reading;
}

Reading Clang::read_libraries(const Names& wanted) const {
  const std::string names = join({wanted.begin(), wanted.end()}, "\n");
  std::vector<Source> sources;
  for (const auto& library : libraries) {
    if (wanted.empty() || !find_match(names, library.names)) continue;
    std::string text;
    for (const auto& name : library.headers)
      text += fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", name);
    sources.push_back({headers_.path / fmt::format("{}.c", sources.size()), c, {"-D_GNU_SOURCE"}});
    write_file(sources.back().file, text);
  }
  return read_all(sources, wanted, true);
}

}  // namespace fcuda::check
