#include "compile/assembly/teacher_rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compile/c_programs.hpp"
#include "exec/sandbox/visibility.hpp"
#include "source/file_kinds.hpp"

namespace gauntlet::compile {
namespace {

// The table's own warnings, and those that only -O2 finds, would be errors that the teacher's
// command does not give.
void drop_own_warnings(std::vector<std::string>& command) {
  std::erase_if(command, [](const std::string& word) {
    return word.starts_with("-O") || (word.starts_with("-W") && !contains(word, ","));
  });
}

bool is_shared_library(const std::string& name) {
  return name.ends_with(".so") || contains(fs::path(name).filename().native(), ".so.");
}

std::string folder_word(const fs::path& name) {
  return exec::as_literal(name.parent_path().native());
}

void ship_shared_libraries(Compilation& job, source::Language& language) {
  std::vector<std::string> folders;
  for (const auto& [name, bytes] : job.sources.files) {
    if (!is_shared_library(name)) continue;
    job.shipped.push_back(name);
    folders.push_back("{program}/" + folder_word(name));
  }
  if (!folders.empty()) language.environment.push_back("LD_LIBRARY_PATH=" + join(folders, ":"));
}

// The check for leaks needs ptrace, and would fail every run in the sandbox.
void allow_sanitizers(source::Language& language) {
  constexpr double kAllowanceMib = 256;
  language.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0");
  language.memory_allowance_mib += kAllowanceMib;
}

void link_libraries(const BuildRule& rule, Compilation& job, source::Language& language) {
  std::vector<std::string> objects;
  std::vector<std::string> libraries;
  for (const auto& [name, bytes] : job.sources.files) {
    if (!is_library(name) || name.ends_with(".jar")) continue;
    if (name.ends_with(".o")) {
      objects.push_back("./" + exec::as_literal(name));
      continue;
    }
    // By -l, so that the program does not look for a library under the path that it has here.
    libraries.push_back("-L./" + folder_word(name));
    libraries.push_back("-l:" + exec::as_literal(fs::path(name).filename().native()));
  }
  ship_shared_libraries(job, language);
  // Few libraries are installed in a static form.
  job.links_dynamically |=
      !job.shipped.empty() || std::ranges::any_of(rule.link, [](const std::string& word) {
        return word != "-lm" && word != "-lpthread" && word != "-pthread";
      });
  if (objects.empty() && libraries.empty() && rule.link.empty()) return;
  // These may replace a function of the C library, which must then not be linked beforehand.
  if (language.family == source::Family::c) language.precompile.clear();
  const auto append = [&](const std::vector<std::string>& words) {
    language.compile.insert(language.compile.end(), words.begin(), words.end());
  };
  // A linker takes from an archive only what is wanted so far, unless the archives are a group.
  append({"-x", "none"});
  append(objects);
  append({"-Wl,--start-group"});
  append(libraries);
  append({"-Wl,--end-group"});
  append(rule.link);
  append({"-lm"});
}

void set_class_path(const BuildRule& rule, TeacherFiles& files, Compilation& job,
                    source::Language& language) {
  std::vector<std::string> when_compiling;
  std::vector<std::string> when_running = {"{program}"};
  const auto add = [&](const std::string& place, bool is_shipped) {
    when_compiling.push_back(exec::as_literal(place));
    when_running.push_back((is_shipped ? "{program}/" : "") + exec::as_literal(place));
  };
  for (const auto& [name, bytes] : job.sources.files) {
    if (name.ends_with(".jar") || name.ends_with(".class")) job.shipped.push_back(name);
    if (name.ends_with(".jar")) add(name, true);
  }
  for (const fs::path& entry : rule.classpath) {
    if (exec::is_system_path(entry)) {
      add(entry, false);
      continue;
    }
    const fs::path folder = fmt::format(".classpath{}", when_compiling.size());
    if (fs::is_directory(entry)) add(folder, true);
    for (const auto& [name, bytes] : files.provided({entry}).files) {
      job.sources.files[job.shipped.emplace_back(folder / name)] = bytes;
      if (name.ends_with(".jar")) add(folder / name, true);
    }
  }
  if (when_compiling.empty()) return;
  job.flags.insert(job.flags.end(), {"-cp", ".:" + join(when_compiling, ":")});
  std::replace(language.run.begin(), language.run.end(), std::string("{program}"),
               join(when_running, ":"));
}

}  // namespace

bool is_library(const fs::path& name) {
  return has(std::vector<fs::path>{".jar", ".a", ".o"}, name.extension()) ||
         is_shared_library(name);
}

bool holds_makefile(const source::Sources& sources) {
  return std::ranges::any_of(sources.files,
                             [](const auto& file) { return source::is_makefile(file.first); });
}

bool wants_make(const Assembly& assembly) {
  const BuildRule& rule = assembly.rule;
  if (assembly.language == nullptr || !source::is_c_or_cpp(assembly.language->family)) return false;
  return !rule.make.empty() ||
         (rule.flags.empty() && rule.link.empty() && holds_makefile(assembly.provided));
}

bool forbids_fixes(const Assembly& assembly) {
  const auto refuses_nothing = [](const std::string& flag) {
    return flag == "-pthread" || flag == "-w" ||
           (flag.size() > 1 && contains("DUIOgl", flag.substr(1, 1)));
  };
  return wants_make(assembly) || !std::ranges::all_of(assembly.rule.flags, refuses_nothing);
}

source::Language under_makefile(const BuildRule& rule, Compilation& job) {
  source::Language language = language_of_makefile(job);
  std::map<std::string, std::string>& files = job.sources.files;
  // The teacher's folder may hold what was made from their own solution.
  std::erase_if(files, [](const auto& file) {
    return file.second.starts_with("\177ELF") && !is_library(file.first);
  });
  language.compile.emplace_back("--always-make");
  std::vector<std::string> makefiles;
  for (const char* name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (!files.contains(name) || !makefiles.empty()) continue;
    files[name] = replace_all(without_bom(files[name]), "\r\n", "\n");
    if (contains(files[name], "-fsanitize")) allow_sanitizers(language);
    makefiles.emplace_back(name);
  }
  // Flags for finding a fault reach the compiler if the Makefile calls it by these names.
  if (const std::string flags = join(std::exchange(job.flags, {}), " "); !flags.empty()) {
    files[makefiles.emplace_back(".flags.mk")] = fmt::format("CC += {0}\nCXX += {0}\n", flags);
    for (const std::string& name : makefiles) language.compile.push_back("--file=" + name);
  }
  if (!rule.make.empty()) language.compile.push_back(exec::as_literal(rule.make));
  job.made = rule.main.empty() ? rule.make : rule.main;
  ship_shared_libraries(job, language);
  return language;
}

source::Language under_flags(const BuildRule& rule, Compilation& job) {
  source::Language language = calls_c_helpers(job) ? language_with_c_helpers(job) : job.language;
  // A build that is only for finding a fault has its flags last, so that they win.
  job.flags.insert(job.flags.begin(), rule.flags.begin(), rule.flags.end());
  if (!source::is_c_or_cpp(language.family)) return language;
  if (has(rule.flags, "-Werror")) drop_own_warnings(language.compile);
  if (contains(join(rule.flags, " "), "-fsanitize")) allow_sanitizers(language);
  return language;
}

source::Language under_rule(const BuildRule& rule, TeacherFiles& files, Compilation& job) {
  source::Language language = under_flags(rule, job);
  if (source::is_c_or_cpp(language.family)) link_libraries(rule, job, language);
  if (language.family == source::Family::java) set_class_path(rule, files, job, language);
  return language;
}

}  // namespace gauntlet::compile
