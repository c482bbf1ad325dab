#include "model/case.h"

#include "support/error.h"
#include "support/toml_reader.h"

namespace fcuda {
namespace {

Edit read_edit(TomlReader& table, const Case& subject) {
  Edit edit{table.text("file"), table.text("right"), table.text("wrong")};
  table.reject_unknown_keys();
  if (std::ranges::none_of(subject.files(), [&](const auto& file) { return bare_name(file) == edit.file; })) {
    table.reject(fmt::format("{} is not one of the case's files", edit.file));
  }
  return edit;
}

Variant read_pitfall(TomlReader& table, const Case& subject) {
  Variant pitfall = subject.variants.front();
  pitfall.name = table.text("name");
  pitfall.symptom = trim(table.text("symptom"));
  pitfall.cause = trim(table.text("cause"));
  pitfall.fix = trim(table.text("fix"));
  pitfall.messages = table.list_or("messages", {});
  pitfall.found_by_check = table.text_or("found_by_check", "");
  pitfall.shows_as = verdicts_named(table.list_or("shows_as", {"wrong-result"}));
  pitfall.faults_gpu = table.flag_or("faults_gpu", false);
  pitfall.undefined = table.flag_or("undefined", pitfall.faults_gpu);
  pitfall.relocatable = table.flag_or("relocatable", pitfall.relocatable);
  pitfall.device_link = table.flag_or("device_link", pitfall.relocatable);
  pitfall.foreign_descriptor_header = table.flag_or("foreign_descriptor_header", false);
  pitfall.features = table.list_or("features", pitfall.features);
  pitfall.needs_gpu = table.text_or("needs_gpu", pitfall.needs_gpu);
  for (auto& edit : table.tables("edit")) pitfall.edits.push_back(read_edit(edit, subject));
  table.reject_unknown_keys();
  if (!find_match(pitfall.name, "^[a-z0-9_]+$") || pitfall.is_mutant() ||
      std::ranges::count(subject.variants, pitfall.name, &Variant::name) > 0) {
    table.reject("a pitfall needs a name of its own, in lower-case letters, digits and underscores");
  }
  return pitfall;
}

void read_rule(TomlReader& table, Case& subject) {
  subject.rule = trim(table.text("rule"));
  subject.reference = table.text("reference");
  subject.basis = table.text("basis");
  if (!has(Words{"required", "processor-dependent", "extension"}, subject.basis)) {
    table.reject("'basis' must be required, processor-dependent or extension");
  }
}

std::string implied_need_for_gpu(const Case& subject) {
  if (subject.is_cuda_fortran()) return "it is CUDA Fortran";
  return subject.libraries.empty() ? "" : "it uses a library of the CUDA toolkit";
}

}  // namespace

std::string bare_name(const std::string& file) { return fs::path(file).filename().string(); }

Words compiled_among(const Words& files) {
  Words sources;
  for (const auto& file : files) {
    if (!find_match(file, R"(\.(h|cuh|inc)$)")) sources.push_back(bare_name(file));
  }
  return sources;
}

bool Variant::edits_any(const Words& files) const {
  return std::ranges::any_of(
      files, [&](const auto& file) { return std::ranges::count(edits, bare_name(file), &Edit::file) > 0; });
}

Words Case::files() const {
  Words all = callers;
  append(all, optional_callers);
  append(all, callees);
  append(all, descriptor_callees);
  if (is_program()) all.push_back(link_script);
  if (!expectation.empty()) all.push_back(expectation);
  return all;
}

Variant Case::mutant() const {
  Variant idle = variants.front();
  idle.name = mutant_variant;
  idle.shows_as = {Verdict::wrong_result, Verdict::crash, Verdict::cuda_error};
  return idle;
}

const std::string& Case::mutant_device() const {
  return variants.front().runs_on(host_device) ? host_device : gpu_device;
}

std::string Case::source(const std::string& file, const Variant& variant) const {
  std::string text = replace_all(read_file(folder / file), "\r\n", "\n");
  for (const auto& edit : variant.edits) {
    if (edit.file != bare_name(file)) continue;
    const auto at = text.find(edit.right);
    if (at == std::string::npos || at != text.rfind(edit.right)) {
      throw Error("{}, pitfall {}: this text must occur exactly once in {}:\n{}", id, variant.name, file,
                  edit.right);
    }
    text.replace(at, edit.right.size(), edit.wrong);
  }
  return text;
}

Case load_case(const std::string& id, const fs::path& folder) {
  TomlReader table(folder / manifest_name);
  Case subject;
  subject.id = id;
  subject.folder = folder;
  subject.title = table.text("title");
  subject.timed_on = table.text_or("timed_on", "");
  if (subject.timed_on.empty() && id != module_id && id != shared_id) {
    read_rule(table, subject);
    subject.expectation = table.text_or("expectation", "expectation.cpp");
  }
  if (!subject.timed_on.empty()) {
    subject.setting = {table.list_or("environment", {}), table.count_or("cores", 0),
                       table.count_or("ranks", 1)};
  }
  subject.callers = table.list_or("callers", {"caller.f90"});
  if (subject.callers.empty()) table.reject("a case needs a Fortran caller");
  subject.callees = table.list_or("callees", subject.is_cuda_fortran() ? Words{} : Words{"callee.cu"});
  subject.descriptor_callees = table.list_or("descriptor_callees", {});
  subject.optional_callers = table.list_or("optional_callers", {});
  subject.optional_features = table.list_or("optional_features", {});
  subject.link_script = table.text_or("link_script", "");
  subject.libraries = table.list_or("libraries", {});
  subject.uses_module = table.flag_or("uses_module", false);
  subject.stress = table.text_or("stress", "");

  Variant& correct = subject.variants.emplace_back();
  correct.relocatable = correct.device_link = table.flag_or("relocatable", subject.is_cuda_fortran());
  correct.features = table.list_or("features", {});
  correct.needs_gpu = table.text_or("needs_gpu", implied_need_for_gpu(subject));
  for (auto& pitfall : table.tables("pitfall")) subject.variants.push_back(read_pitfall(pitfall, subject));
  table.reject_unknown_keys();

  Words names;
  for (const auto& file : subject.files()) add_once(names, bare_name(file));
  if (names.size() != subject.files().size()) table.reject("two of the case's files have the same name");
  return subject;
}

Case load_flattened_case(const std::string& id, const fs::path& folder) {
  Case subject = load_case(id, folder);
  for (Words* files :
       {&subject.callers, &subject.optional_callers, &subject.callees, &subject.descriptor_callees}) {
    std::ranges::transform(*files, files->begin(), bare_name);
  }
  subject.expectation = bare_name(subject.expectation);
  subject.link_script = bare_name(subject.link_script);
  return subject;
}

void stage_sources(const Case& subject, const Variant& variant, const Words& files,
                   const fs::path& directory) {
  fs::create_directories(directory);
  for (const auto& file : files) write_file(directory / bare_name(file), subject.source(file, variant));
}

}  // namespace fcuda
