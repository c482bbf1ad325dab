#pragma once

#include <string>

namespace fcuda {

// Turns kernel<<<grid, block>>>(arguments) into C++ that the stand-in's cuda_runtime.h understands.
// Line numbers stay as they are.
inline std::string rewrite_launches(std::string source) {
  for (auto open = source.find("<<<"); open != std::string::npos; open = source.find("<<<", open)) {
    const auto close = source.find(">>>", open);
    if (close == std::string::npos) break;
    source.replace(close, 3, ")");
    source.replace(open, 3, " * standin::Launch(");
  }
  return source;
}

}  // namespace fcuda
