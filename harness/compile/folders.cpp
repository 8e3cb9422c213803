#include "compile/folders.hpp"

#include <set>

#include "compile/quirks/c_quirks.hpp"
#include "exec/sandbox/child_process.hpp"
#include "exec/sandbox/visibility.hpp"
#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

void plan_c_folder(Compilation& job) {
  std::set<std::string> included;
  std::set<std::string> header_folders;
  for (const auto& [name, text] : job.sources.files) {
    if (!source::is_c_family_file(name)) continue;
    const fs::path path = name;
    const std::string extension = lowercase(path.extension().string());
    const source::Code code(text, source::Syntax::c);
    for (const source::Token& word : code) {
      if (word.kind != source::Token::Kind::header) continue;
      included.insert(
          lowercase(fs::path(word.text.substr(1, word.text.size() - 2)).filename().native()));
    }
    if (extension.starts_with(".h")) header_folders.insert("./" + path.parent_path().string());
    // The C files of a C++ project.
    if (extension == ".c" && !has(job.units, name) && !code.has({"main", "("})) {
      job.units.push_back(name);
    }
  }
  std::vector<std::string> units = job.units;
  std::erase_if(units, [&](const fs::path& unit) {
    return included.contains(lowercase(unit.filename().native()));
  });
  if (!units.empty()) job.units = std::move(units);
  for (const std::string& folder : header_folders) {
    job.flags.insert(job.flags.end(), {"-iquote" + folder, "-idirafter" + folder});
  }
}

bool names_module(const std::string& source, const std::string& module) {
  for (std::string line : split_lines(source)) {
    std::replace_if(
        line.begin(), line.end(), [](char c) { return contains("\"'#./,;()=", {&c, 1}); }, ' ');
    const std::vector<std::string> words = split_words(lowercase(line));
    const bool imports =
        has(words, "import") || has(words, "require") || has(words, "mod") || has(words, "uses");
    if (imports && has(words, lowercase(module))) return true;
  }
  return false;
}

// The file that runs is called main, or is the only one that no other imports.
std::string choose_main_file(Compilation& job) {
  const std::string stem = lowercase(fs::path(job.sources.main).stem().string());
  if (stem == "main" || stem == "__main__") return "";
  std::vector<std::string> candidates = job.units;
  std::erase_if(candidates, [&](const std::string& unit) {
    const std::string module = fs::path(unit).stem();
    return module == "__init__" ||
           std::any_of(job.units.begin(), job.units.end(), [&](const auto& other) {
             return other != unit && names_module(job.sources.files.at(other), module);
           });
  });
  if (candidates.size() != 1) {
    return "It is not clear which file to run. Call it main" + job.language.extensions.front() +
           ".";
  }
  job.sources.main = candidates.front();
  return "";
}

}  // namespace

std::string plan_folder(Compilation& job) {
  if (source::is_c_or_cpp(job.language.family)) {
    plan_c_folder(job);
    return "";
  }
  // Unit tests need a library of their own.
  const auto is_test = [&](const std::string& unit) {
    return source::Code(job.sources.files.at(unit), source::Syntax::java).has({"junit", "."});
  };
  if (job.language.family == source::Family::java &&
      !std::all_of(job.units.begin(), job.units.end(), is_test)) {
    std::erase_if(job.units, is_test);
  }
  const bool runs_one_file =
      contains(join(job.language.compile, " ") + join(job.language.run, " "), "{main}");
  return runs_one_file && job.units.size() > 1 ? choose_main_file(job) : "";
}

bool has_makefile(const Compilation& job) {
  const auto& files = job.sources.files;
  return source::is_c_or_cpp(job.language.family) &&
         (files.contains("Makefile") || files.contains("makefile") ||
          files.contains("GNUmakefile"));
}

source::Language language_of_makefile(const Compilation& job) {
  for (const fs::path& make : exec::find_on_path("make")) {
    if (!exec::is_system_path(make)) continue;
    source::Language language = job.language;
    language.compile = {make, "--silent"};
    return language;
  }
  throw MissingToolchain("a Makefile needs make. Install it (on Debian: apt install make).");
}

bool is_c_helper(const Compilation& job, const std::string& unit) {
  return job.language.family == source::Family::cpp && unit.ends_with(".c") &&
         unit != job.sources.main;
}

bool calls_c_helpers(const Compilation& job) {
  const auto& files = job.sources.files;
  return std::any_of(job.units.begin(), job.units.end(),
                     [&](const std::string& unit) { return is_c_helper(job, unit); }) &&
         std::any_of(files.begin(), files.end(), [](const auto& file) {
           return source::is_c_family_file(file.first) &&
                  source::Code(file.second, source::Syntax::c).has({"extern", "\"C\""});
         });
}

source::Language language_with_c_helpers(const Compilation& job) {
  source::Language language = job.language;
  std::vector<std::string>& words = language.compile;
  std::replace(words.begin(), words.end(), std::string("{sources}"), std::string(kMixedSources));
  // g++ passes over a C++ standard when it compiles C, but clang refuses it.
  if (contains(job.toolchain.tool.filename().string(), "clang")) {
    std::erase_if(words, [](const std::string& word) { return word.starts_with("-std="); });
  }
  return language;
}

void drop_build_products(source::Sources& sources) {
  std::erase_if(sources.files, [](const auto& file) {
    const std::string extension = fs::path(file.first).extension();
    const bool is_binary = file.second.find('\0') != std::string::npos;
    return file.second.starts_with("\177ELF") || extension == ".o" ||
           (extension.empty() && is_binary);
  });
}

}  // namespace gauntlet::compile
