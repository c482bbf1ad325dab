#include "check/output.h"

#include <fmt/format.h>

#include "model/json.h"

namespace fcuda::check {
namespace {

constexpr std::size_t longest_declaration_shown = 600;

// Relative if it is below the current folder.
std::string shown(const fs::path& file) {
  static const fs::path here = fs::current_path();
  const fs::path plain = file.lexically_normal();
  const std::string relative = plain.lexically_relative(here);
  return relative.empty() || relative.starts_with("../") ? plain.string() : relative;
}

std::string place_text(const Location& place) {
  return fmt::format("{}:{}:{}", shown(place.file), place.line, place.column);
}

std::string shortened(const std::string& text) {
  return text.size() > longest_declaration_shown ? text.substr(0, longest_declaration_shown) + " ..." : text;
}

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string finding_text(const Finding& finding) {
  std::string text =
      fmt::format("{}: {}: {} [{}]\n    {}\n", place_text(finding.fortran.location), finding.severity(),
                  finding.message, text_of(finding.rule).name, shortened(finding.fortran.declaration));
  if (finding.c) {
    text += fmt::format("{}: note: the C side\n    {}\n", place_text(finding.c->location),
                        shortened(finding.c->declaration));
  }
  text += fmt::format("  effect:  {}\n  fix:     {}\n", text_of(finding.rule).at_run_time, finding.fix);
  return text +
         (finding.example.empty() ? "\n" : fmt::format("  example: fcuda explain {}\n\n", finding.example));
}

std::string summary(const Verdicts& verdicts) {
  const Pairing& pairing = verdicts.pairing;
  const std::size_t warnings = std::ranges::count(verdicts.findings, Rule::undefined, &Finding::rule);
  std::string text = fmt::format("{} checked, {} could not be", counted(pairing.checked, "interface"),
                                 pairing.unchecked.size());
  if (pairing.without_partner > 0)
    text += fmt::format(", and {} that Fortran defines had no C side", pairing.without_partner);
  text += fmt::format(". {}, {}", counted(verdicts.findings.size() - warnings, "error"),
                      counted(warnings, "warning"));
  if (verdicts.suppressed > 0) text += fmt::format(", {} suppressed", verdicts.suppressed);
  if (!verdicts.unreadable.empty())
    text += fmt::format(". {} could not be read in full, so this check is incomplete",
                        counted(verdicts.unreadable.size(), "file"));
  return text + ".\n";
}

Json side_json(const Side& side) {
  return {{"file", shown(side.location.file)},
          {"line", side.location.line},
          {"column", side.location.column},
          {"declaration", side.declaration}};
}

std::string uri_of(const fs::path& file) {
  std::string uri;
  for (const unsigned char letter : shown(file)) {
    const bool is_plain = letter < 128 && (std::isalnum(letter) != 0 ||
                                           contains("/-._~", std::string(1, static_cast<char>(letter))));
    uri += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return uri.starts_with('/') ? "file://" + uri : uri;
}

// In a SARIF message, brackets would make a link and braces a placeholder.
Json sarif_message(std::string text) {
  for (const auto& [plain, escaped] :
       {std::pair{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})
    text = replace_all(text, plain, escaped);
  return {{"text", text}};
}

Json sarif_location(const Side& side) {
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(side.location.file);
  if (side.location.line == 0) return location;
  location["physicalLocation"]["region"] = {{"startLine", side.location.line},
                                            {"startColumn", std::max(1, side.location.column)}};
  location["message"] = sarif_message(side.declaration);
  return location;
}

}  // namespace

std::string as_text(const Verdicts& verdicts) {
  std::string text;
  for (const auto& finding : verdicts.findings) text += finding_text(finding);
  for (const auto& [file, cause] : verdicts.unreadable)
    text += fmt::format("{}: error: cannot be read: {}\n", shown(file), cause);
  for (const auto& [fortran, reason] : verdicts.pairing.unchecked) {
    if (reason != no_c_declaration)
      text += fmt::format("{}: note: {} is not checked: {}\n", shown(fortran->location.file), fortran->name,
                          reason);
  }
  return printable(text + summary(verdicts));
}

void save_json(const fs::path& path, const Verdicts& verdicts) {
  Json file{{"checked", verdicts.pairing.checked}, {"without_c_side", verdicts.pairing.without_partner},
            {"suppressed", verdicts.suppressed},   {"findings", Json::array()},
            {"unchecked", Json::array()},          {"unreadable", Json::array()}};
  for (const auto& finding : verdicts.findings) {
    file["findings"].push_back({{"name", finding.name},
                                {"severity", finding.severity()},
                                {"message", finding.message},
                                {"rule", text_of(finding.rule).name},
                                {"effect", text_of(finding.rule).at_run_time},
                                {"fix", finding.fix},
                                {"affects", finding.affects},
                                {"example", finding.example},
                                {"fortran", side_json(finding.fortran)},
                                {"c", finding.c ? side_json(*finding.c) : Json()}});
  }
  for (const auto& [fortran, reason] : verdicts.pairing.unchecked)
    file["unchecked"].push_back(
        {{"name", fortran->name}, {"file", shown(fortran->location.file)}, {"reason", reason}});
  for (const auto& [source, cause] : verdicts.unreadable)
    file["unreadable"].push_back({{"file", shown(source)}, {"cause", cause}});
  write_json(path, file);
}

void save_sarif(const fs::path& path, const Verdicts& verdicts) {
  Json run{{"results", Json::array()}};
  Json& driver = run["tool"]["driver"] = {{"name", "fcuda check"}, {"version", FCUDA_VERSION}};
  for (const auto& [name, title, at_run_time] : rule_texts) {
    driver["rules"].push_back({{"id", name},
                               {"shortDescription", {{"text", title}}},
                               {"fullDescription", {{"text", at_run_time}}}});
  }
  for (const auto& finding : verdicts.findings) {
    Json result{{"ruleId", text_of(finding.rule).name},
                {"level", finding.severity()},
                {"message", sarif_message(finding.message + ". " + finding.fix)},
                {"locations", Json::array({sarif_location(finding.fortran)})}};
    if (finding.c) result["relatedLocations"].push_back(sarif_location(*finding.c));
    run["results"].push_back(std::move(result));
  }
  Json& invocation = run["invocations"][0] = {{"executionSuccessful", verdicts.unreadable.empty()}};
  for (const auto& [file, cause] : verdicts.unreadable) {
    invocation["toolExecutionNotifications"].push_back(
        {{"level", "error"},
         {"message", sarif_message(cause)},
         {"locations", Json::array({sarif_location({{file}, ""})})}});
  }
  write_json(path, {{"version", "2.1.0"}, {"runs", Json::array({run})}});
}

}  // namespace fcuda::check
