#include "check/sources.h"

#include <unistd.h>

#include <cstring>
#include <map>
#include <set>

#include "model/json.h"
#include "support/error.h"

namespace fcuda::check {
namespace {

using enum Source::Language;

const Words fixed_form_endings{".f", ".for", ".ftn", ".f77", ".fpp"};
const Words free_form_endings{".f90", ".f95", ".f03", ".f08", ".f18", ".cuf"};

std::optional<Source::Language> language_of(const fs::path& file) {
  const std::string ending = lower_case(file.extension().string());
  if (has(fixed_form_endings, ending) || has(free_form_endings, ending)) return fortran;
  if (file.extension() == ".c") return c;
  if (has(Words{".c", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx"}, ending)) return cxx;
  if (ending == ".cu" || ending == ".cuh") return cuda;
  return ending == ".h" ? std::optional(header) : std::nullopt;
}

// Other Fortran compilers' flags that change what a declaration means, as flang writes them.
std::optional<std::string> in_flangs_words(const std::string& flag) {
  static const std::vector<std::pair<const char*, const char*>> spellings{
      {"^-(cpp|fpp|Mpreprocess)$", "-cpp"},
      {"^-(ffixed-form|fixed|Mfixed)$", "-ffixed-form"},
      {"^-(ffree-form|free|Mfree(form)?)$", "-ffree-form"},
      {"^-(extend[-_]source|Mextend|132)$", "-ffixed-line-length=132"},
      {"^-(fdefault-real-8|r8|Mr8)$", "-fdefault-real-8"},
      {"^-(fdefault-double-8)$", "-fdefault-double-8"},
      {"^-(fdefault-integer-8|i8|Mi8)$", "-fdefault-integer-8"},
      {"^-(fopenmp|qopenmp|fiopenmp|mp(=.*)?)$", "-fopenmp"},
      {"^-(fopenacc|acc(=.*)?)$", "-fopenacc"},
      {"^-(cuda|Mcuda(=.*)?)$", "-xcuda"}};
  if (flag.starts_with("-ffixed-line-length"))
    return "-ffixed-line-length=" + flag.substr(std::min<std::size_t>(20, flag.size()));
  for (const auto& [pattern, spelling] : spellings) {
    if (find_match(flag, pattern)) return spelling;
  }
  return std::nullopt;
}

// Keeps the flags that bear on declarations, and makes their folders absolute.
void add_flags(const Words& words, const fs::path& directory, Source& source) {
  const bool is_fortran = source.language == fortran;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value_of = [&](std::string_view option) -> std::optional<std::string> {
      if (!word.starts_with(option)) return std::nullopt;
      if (word.size() == option.size()) return i + 1 < words.size() ? words[++i] : "";
      return word.substr(option.size() + (word[option.size()] == '=' ? 1 : 0));
    };
    if (const auto folder = value_of("-I")) {
      source.flags.push_back("-I" + (directory / *folder).string());
    } else if (const auto system_folder = value_of("-isystem")) {
      source.flags.push_back((is_fortran ? "-I" : "-isystem") + (directory / *system_folder).string());
    } else if (const auto macro = value_of("-D")) {
      source.flags.push_back("-D" + *macro);
    } else if (const auto unwanted = value_of("-U")) {
      source.flags.push_back("-U" + *unwanted);
    } else if (const auto more = word.starts_with('@') ? value_of("@") : value_of("--options-file")) {
      // CMake gives nvcc its folders in such a file, which names no further one.
      Words inner = shell_split(replace_all(read_file(directory / *more), "\n", " "));
      std::erase_if(inner,
                    [](const auto& one) { return one.starts_with('@') || one.starts_with("--options"); });
      add_flags(inner, directory, source);
    } else if (is_fortran) {
      if (const auto flag = in_flangs_words(word)) source.flags.push_back(*flag);
    } else if (const auto first = value_of("-include")) {
      append(source.flags,
             {"-include", fs::exists(directory / *first) ? (directory / *first).string() : *first});
    } else if (const auto language = value_of("-x")) {
      if (language->starts_with("cu")) source.language = cuda;
    } else if (word.starts_with("-std=") || word == "-fshort-enums" || word.starts_with("-fpack-struct")) {
      source.flags.push_back(word);
    }
  }
}

class Gatherer {
 public:
  explicit Gatherer(const Words& flags) : flags_(flags) {}
  Sources sources;

  void add(const fs::path& given, const Words& words, const fs::path& directory) {
    const fs::path file = fs::absolute(directory / given).lexically_normal();
    if (!seen_.insert(fs::weakly_canonical(file)).second) return;
    try {
      if (access(file.c_str(), R_OK) != 0) throw Error("{}", std::strerror(errno));
      if (!fs::is_regular_file(file)) throw Error("it is not a regular file");
      const auto language = language_of(file);
      if (!language) throw Error("its ending is not one of Fortran, C, C++ or CUDA");
      Source source{file, *language, {}};
      const std::string text = read_file(file);
      if (is_utf16(text)) throw Error("it is saved as UTF-16; save it as UTF-8");
      if (*language == fortran) source.flags = implied_fortran_flags(file, text);
      add_flags(words, directory, source);
      add_flags(flags_, fs::current_path(), source);
      (*language == fortran ? sources.fortran : sources.c).push_back(std::move(source));
    } catch (const Error& error) {
      sources.unreadable.push_back({file, error.what()});
    }
  }

  void add_path(const fs::path& path) {
    if (!fs::is_directory(path)) return add(path, {}, fs::current_path());
    for (const auto& file : std::set<fs::path>(fs::recursive_directory_iterator(path), {})) {
      if (language_of(file) && !fs::is_directory(file)) add(file, {}, fs::current_path());
    }
  }

  void add_database(const fs::path& build) {
    const fs::path file = fs::is_directory(build) ? build / "compile_commands.json" : build;
    if (!fs::exists(file)) {
      throw Error(
          "there is no {}. Meson writes one, and so does CMake with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
          file.string());
    }
    try {
      for (const auto& entry : Json::parse(read_file(file))) {
        const fs::path source = entry.at("file").get<std::string>();
        if (!language_of(source)) continue;
        add(source,
            entry.contains("arguments") ? entry["arguments"].get<Words>() : shell_split(entry.at("command")),
            fs::absolute(file).parent_path() / entry.at("directory").get<std::string>());
      }
    } catch (const Json::exception& error) {
      throw Error("{} is no compilation database: {}", file.string(),
                  std::string(error.what()).substr(0, 200));
    }
  }

 private:
  static Words implied_fortran_flags(const fs::path& file, const std::string& text) {
    const std::string ending = lower_case(file.extension().string());
    const bool is_preprocessed =
        ending != file.extension() || ending == ".fpp" || text.starts_with('#') || contains(text, "\n#");
    Words flags{ending == ".cuf" ? "-xcuda" : "-xf95-cpp-input",
                has(fixed_form_endings, ending) ? "-ffixed-form" : "-ffree-form"};
    if (is_preprocessed) flags.emplace_back("-cpp");
    return flags;
  }

  const Words& flags_;
  std::set<fs::path> seen_;
};

}  // namespace

bool is_source_name(const fs::path& file) { return language_of(file).has_value(); }

Sources gather_sources(const Words& paths, const fs::path& build, const Words& flags) {
  Gatherer gatherer(flags);
  if (!build.empty()) gatherer.add_database(build);
  for (const auto& path : paths) gatherer.add_path(path);
  return gatherer.sources;
}

}  // namespace fcuda::check
