#pragma once

#include <nlohmann/json.hpp>

#include "model/verdict.h"
#include "support/files.h"
#include "support/text.h"

namespace fcuda {

using Json = nlohmann::json;

inline void to_json(Json& json, Verdict verdict) { json = name_of(verdict); }
inline void from_json(const Json& json, Verdict& verdict) {
  verdict = verdict_named(json.get<std::string>());
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, verdict, expected, observed)

// Compilers and crashing programs print bytes that are not UTF-8; those are replaced.
inline std::string to_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

inline void write_json(const fs::path& path, const Json& json) { write_file(path, to_text(json, 1) + "\n"); }

// Meson writes only strings to JSON, so its lists come as lines.
inline Words lines_at(const Json& json, const std::string& key) {
  return split(json.value(key, std::string()), '\n');
}

}  // namespace fcuda
