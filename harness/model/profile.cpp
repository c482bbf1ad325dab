#include "model/profile.h"

#include <cstdlib>
#include <set>

#include "support/error.h"
#include "support/toml_reader.h"

namespace fcuda {
namespace {

// Compares only as many parts as `bound` has.
std::strong_ordering compare_versions(const std::string& version, const std::string& bound) {
  const auto parts = [](const std::string& text) {
    std::vector<long> numbers;
    for (const auto& part : split(text, '.')) numbers.push_back(std::strtol(part.c_str(), nullptr, 10));
    return numbers;
  };
  auto numbers = parts(version);
  numbers.resize(parts(bound).size());
  return numbers <=> parts(bound);
}

KnownBug read_known_bug(TomlReader& table) {
  KnownBug bug{.cases = table.list_or("cases", {}),
               .first_version = table.text("first_version"),
               .last_version = table.text("last_version"),
               .verdicts = verdicts_named(table.list_or("verdicts", {})),
               .reason = trim(table.text("reason")),
               .rule = table.text("rule"),
               .passes_with = table.text("passes_with"),
               .cure = table.text_or("cure", "")};
  table.reject_unknown_keys();
  if (bug.cases.empty() || bug.rule.empty() || bug.passes_with.empty() || bug.verdicts.empty() ||
      !std::ranges::all_of(bug.verdicts, is_failure)) {
    table.reject("a known bug needs its cases, failing verdicts, the rule, and a compiler that passes");
  }
  return bug;
}

}  // namespace

bool KnownBug::covers(const std::string& version) const {
  return std::is_gteq(compare_versions(version, first_version)) &&
         std::is_lteq(compare_versions(version, last_version));
}

std::string KnownBug::describe() const {
  return fmt::format("{} Rule: {}. Passes with {}.{}", replace_all(reason, "\n", " "), rule, passes_with,
                     cure.empty() ? "" : " Cured by " + cure + ".");
}

Profile load_profile(const fs::path& file) {
  TomlReader table(file);
  Profile profile;
  profile.file = file;
  profile.name = file.stem().string();
  profile.executables = table.list_or("executables", {profile.name});
  profile.banner = table.text("banner");
  profile.default_flags = table.list_or("default_flags", {"-O2"});
  profile.compile = table.text("compile");
  profile.link = table.text("link");
  profile.link_program = table.text_or("link_program", "{fc} {flags}");
  profile.runtime_query = table.text_or("runtime_query", "");
  profile.runtime = table.list_or("runtime", {});
  for (auto& feature : table.tables("feature")) {
    profile.features[feature.text("name")] = feature.list_or("flags", {});
    feature.reject_unknown_keys();
  }
  profile.crash_message = table.text_or("crash_message", "[Ii]nternal [Cc]ompiler [Ee]rror");
  profile.header_query = table.text_or("header_query", "");
  profile.header = table.text_or("header", "ISO_Fortran_binding.h");
  profile.cuda_fortran_flags = table.text_or("cuda_fortran_flags", "");
  profile.no_relocatable_flags = table.text_or("no_relocatable_flags", "");
  profile.cuda_fortran_check = table.text_or("cuda_fortran_check", "");
  profile.run_by_project = table.flag_or("run_by_project", false);
  for (auto& bug : table.tables("known_bug")) profile.known_bugs.push_back(read_known_bug(bug));
  table.reject_unknown_keys();
  return profile;
}

std::vector<Profile> load_profiles(const Words& directories) {
  std::vector<Profile> profiles;
  for (const auto& directory : directories) {
    if (!fs::is_directory(directory)) throw Error("the profile folder {} does not exist", directory);
    for (const auto& file : std::set<fs::path>(fs::directory_iterator(directory), {})) {
      if (file.extension() == ".toml" &&
          std::ranges::count(profiles, file.stem().string(), &Profile::name) == 0) {
        profiles.push_back(load_profile(file));
      }
    }
  }
  return profiles;
}

Words expand(const std::string& command, const Placeholders& placeholders) {
  Words words;
  for (const auto& word : split(command, ' ')) {
    const auto name = find_match(word, R"(\{([a-z_]+)\})");
    if (!name) {
      words.push_back(word);
    } else if (!placeholders.contains(*name)) {
      throw Error("{{{}}} means nothing in the profile command '{}'", *name, command);
    } else {
      for (const auto& value : placeholders.at(*name)) {
        words.push_back(replace_all(word, "{" + *name + "}", value));
      }
    }
  }
  return words;
}

}  // namespace fcuda
