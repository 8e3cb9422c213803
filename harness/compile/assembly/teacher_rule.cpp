#include "compile/assembly/teacher_rule.hpp"

#include <fmt/core.h>

#include <algorithm>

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

void link_libraries(const BuildRule& rule, Compilation& job, source::Language& language) {
  std::vector<std::string> words;
  for (const auto& [name, bytes] : job.sources.files) {
    const fs::path extension = fs::path(name).extension();
    if (extension != ".o" && extension != ".a" && extension != ".so") continue;
    // Objects go first, because a linker takes from an archive only what is wanted so far.
    words.insert(extension == ".o" ? words.begin() : words.end(), "./" + exec::as_literal(name));
    if (extension == ".so") job.shipped.push_back(name);
  }
  if (!job.shipped.empty()) {
    // By -l, so that the program does not look for the library under the path that it has here.
    for (const std::string& name : job.shipped) {
      std::erase(words, "./" + exec::as_literal(name));
      words.insert(words.end(), {"-L./" + fs::path(name).parent_path().string(),
                                 "-l:" + fs::path(name).filename().string()});
    }
    std::vector<std::string> folders;
    for (const std::string& name : job.shipped)
      folders.push_back("{program}/" + fs::path(name).parent_path().string());
    language.environment.push_back("LD_LIBRARY_PATH=" + join(folders, ":"));
  }
  words.insert(words.end(), rule.link.begin(), rule.link.end());
  if (words.empty()) return;
  // Few libraries are installed in a static form.
  job.links_dynamically |=
      !job.shipped.empty() || std::ranges::any_of(rule.link, [](const std::string& word) {
        return word.starts_with("-l") && word != "-lm" && word != "-lpthread";
      });
  language.compile.insert(language.compile.end(), {"-x", "none"});
  language.compile.insert(language.compile.end(), words.begin(), words.end());
  language.compile.emplace_back("-lm");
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
    if (!name.ends_with(".jar")) continue;
    job.shipped.push_back(name);
    add(name, true);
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
  job.flags.insert(job.flags.end(), {"-cp", join(when_compiling, ":")});
  std::replace(language.run.begin(), language.run.end(), std::string("{program}"),
               join(when_running, ":"));
}

}  // namespace

bool wants_make(const Assembly& assembly) {
  const BuildRule& rule = assembly.rule;
  return !rule.make.empty() || (rule.flags.empty() && rule.link.empty() &&
                                std::ranges::any_of(assembly.provided.files, [](const auto& file) {
                                  return source::is_makefile(file.first);
                                }));
}

source::Language under_makefile(const BuildRule& rule, Compilation& job) {
  source::Language language = language_of_makefile(job);
  if (!rule.make.empty()) language.compile.push_back(exec::as_literal(rule.make));
  job.flags.clear();
  job.made = rule.main.empty() ? rule.make : rule.main;
  return language;
}

source::Language under_rule(const BuildRule& rule, TeacherFiles& files, Compilation& job) {
  source::Language language = calls_c_helpers(job) ? language_with_c_helpers(job) : job.language;
  // A build that is only for finding a fault has its flags last, so that they win.
  job.flags.insert(job.flags.begin(), rule.flags.begin(), rule.flags.end());
  if (source::is_c_or_cpp(language.family)) {
    if (has(rule.flags, "-Werror")) drop_own_warnings(language.compile);
    link_libraries(rule, job, language);
  } else if (language.family == source::Family::java) {
    set_class_path(rule, files, job, language);
  }
  return language;
}

}  // namespace gauntlet::compile
