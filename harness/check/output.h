#pragma once

#include "check/findings.h"

namespace fcuda::check {

std::string as_text(const Verdicts& verdicts);
void save_json(const fs::path& path, const Verdicts& verdicts);
void save_sarif(const fs::path& path, const Verdicts& verdicts);

}  // namespace fcuda::check
