#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "model/results.h"
#include "support/error.h"
#include "support/process.h"
#include "support/temporary_folder.h"

namespace fcuda {

using testing::HasSubstr;
using testing::Not;

inline const fs::path source_root = FCUDA_SOURCE_ROOT;
inline const fs::path build_root = FCUDA_BUILD_ROOT;

// A test with a folder of its own.
class InScratch : public testing::Test {
 protected:
  InScratch() { fs::create_directory(scratch); }

  fs::path put(const std::string& name, const std::string& content) {
    fs::create_directories((scratch / name).parent_path());
    write_file(scratch / name, content);
    if (content.starts_with("#!")) fs::permissions(scratch / name, fs::perms::owner_all);
    return scratch / name;
  }

  TemporaryFolder folder;
  fs::path scratch = folder.path / "a test";
};

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline Timing timing_of(const std::string& way, Role role, std::uint64_t bytes, double seconds) {
  return {"upload", way,   role,  "gf",  gpu_device,
          bytes,    bytes, false, false, {{seconds, seconds * 1.01}, {seconds * 0.99, seconds}, {seconds}},
          seconds};
}

inline Results sample_results() {
  Results results{"2027-01-01T00:00:00Z",
                  "abc1234",
                  7,
                  true,
                  {"GPU", "580", "13.0", "CPU", 4, "Linux"},
                  {{"gf", "gfortran", "12.2.0", "-O2"}},
                  {"ifort"},
                  {},
                  {}};
  results.verdicts = {{"a/one", "correct", "gf", "gpu", Verdict::pass, false, "", "", ""},
                      {"a/one", "slip", "gf", "gpu", Verdict::noticed, false, "1", "2", ""},
                      {"a/two", "correct", "gf", "gpu", Verdict::wrong_result, false, "x: 5", "x: 6", ""}};
  for (const std::uint64_t bytes : {1U << 10, 1U << 20, 1U << 30}) {
    const double seconds = static_cast<double>(bytes) / 50e9;
    append(results.timings, {timing_of("plain", Role::usual, bytes, 5 * seconds),
                             timing_of("fast", Role::subject, bytes, 1.25 * seconds),
                             timing_of("pinned", Role::limit, bytes, seconds)});
  }
  return results;
}

}  // namespace fcuda
