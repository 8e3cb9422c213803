#include "compile/assembly/drivers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "compile/assembly/teacher_rule.hpp"
#include "compile/java_classes.hpp"
#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "support/error.hpp"

namespace gauntlet::compile {
namespace {

// Neither the unused function nor its missing return may set off a teacher's -Werror. It is inline
// so that no compiler keeps it, because it may call what was not handed in.
constexpr const char* kUnusedPrefix = "__attribute__((unused)) static __inline__ ";
constexpr const char* kUnusedMain = "unused_main";

bool rename_main(source::Code& code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "{" && !code[i].in_directive) i = code.closing(i);
    if (!code.reads(i, {"main", "("}) || code[i].in_directive || code[i - 1].text == "::") continue;
    std::size_t body = code.closing(i + 1) + 1;
    if (!code.is_any(body, {"{", "->"})) continue;
    const bool has_type =
        code[i - 1].kind == source::Token::Kind::word && !code[i - 1].in_directive;
    const std::string type = has_type ? std::string(code[i - 1].text) : "int";
    code.replace(has_type ? i - 1 : i, i, kUnusedPrefix + type + " " + kUnusedMain);
    while (body < code.size() && code[body].text != "{") ++body;
    i = code.closing(body);
    if (i < code.size() && type != "void") code.replace(i, "return 0; }");
  }
  return code.is_edited();
}

// `main` of a rule is a file's name or a Java class.
bool is_named_by_rule(const source::FileNode& file, const std::string& main) {
  if (file.given.name == main) return true;
  return file.is_source && file.language->family == source::Family::java &&
         !class_called(main_classes_of(file.given.content.text), main).empty();
}

bool has_start(const source::FileNode& file) { return file.outline.start != source::Start::none; }

// The modules or classes that the student has to write, as far as the problem shows them.
std::vector<std::string> students_modules(const Assembly& assembly) {
  std::vector<std::string> names = assembly.declared;
  if (names.empty()) {
    for (const auto& [name, bytes] : assembly.own.files) names.push_back(name);
  }
  for (std::string& name : names) name = fs::path(name).stem();
  return names;
}

// Outside C and C++ a library may have a main function too, with which it tests itself. A driver
// differs from it by using the student's code.
void keep_drivers_of_modules(source::FileIndexes& starts,
                             const std::vector<source::FileNode>& files, const Assembly& assembly) {
  const auto own = std::span(files).first(assembly.own.files.size());
  const std::vector<std::string> modules = students_modules(assembly);
  const auto names = [](const source::FileNode& user, const std::string& module) {
    return user.outline.named.contains(module);
  };
  const auto uses_student = [&](std::size_t i) {
    return std::ranges::any_of(modules, [&](const auto& one) { return names(files[i], one); });
  };
  const auto is_library = [&](std::size_t i) {
    const auto uses_it = [&](const auto& user) { return names(user, files[i].name.stem()); };
    return uses_student(i) ? assembly.declared.empty() && std::ranges::any_of(own, uses_it)
                           : std::ranges::any_of(files, uses_it);
  };
  std::erase_if(starts, is_library);
  if (source::keep_if_any(starts, uses_student)) return;
  // The student may have misspelt the name by which the driver knows their code.
  const bool may_be_misspelt = assembly.declared.empty() && std::ranges::none_of(own, has_start);
  if (starts.size() > 1 || !may_be_misspelt) starts.clear();
}

source::FileIndexes likely_drivers(const std::vector<source::FileNode>& files,
                                   const Assembly& assembly) {
  const source::Family family = assembly.language->family;
  const bool is_c = source::is_c_or_cpp(family);
  source::FileIndexes starts;
  for (std::size_t i = assembly.own.files.size(); i < files.size(); ++i) {
    const source::FileNode& file = files[i];
    if (!file.is_source || !joins(file.language->family, family)) continue;
    if (assembly.options.needs_program && is_unit_test(file, assembly)) continue;
    const bool is_script = file.links_by(source::Linking::imports);
    if (has_start(file) || (is_script && source::is_called_main(file.name))) starts.push_back(i);
  }
  const auto is_called_main = [&](std::size_t i) { return source::is_called_main(files[i].name); };
  if (source::keep_if_any(starts, is_called_main)) return starts;
  if (!is_c) {
    keep_drivers_of_modules(starts, files, assembly);
    return starts;
  }
  const auto is_certain = [&](std::size_t i) {
    return files[i].outline.start == source::Start::certain;
  };
  if (!source::keep_if_any(starts, is_certain) &&
      std::ranges::any_of(std::span(files).first(assembly.own.files.size()), has_start)) {
    starts.clear();
  }
  return starts;
}

}  // namespace

std::vector<source::FileNode> link_both_sides(const Assembly& assembly,
                                              const std::vector<source::Language>& languages) {
  std::vector<source::NamedContent> files;
  for (const source::Sources* const side : {&assembly.own, &assembly.provided}) {
    for (const auto& [name, bytes] : side->files) files.push_back({name, Content::of_text(bytes)});
  }
  return source::link_files(std::move(files), languages);
}

source::FileIndexes with_included(const std::vector<source::FileNode>& files, std::size_t unit) {
  source::FileIndexes parts = {unit};
  for (std::size_t next = 0; next < parts.size(); ++next) {
    for (const std::size_t part : files[parts[next]].includes) {
      if (!has(parts, part)) parts.push_back(part);
    }
  }
  return parts;
}

bool is_unit_test(const source::FileNode& file, const Assembly& assembly) {
  const auto is_it = [&](const fs::path& test) { return test.filename() == file.name.filename(); };
  return file.outline.words.contains("junit") || std::ranges::any_of(assembly.options.tests, is_it);
}

std::string driver_of(const Assembly& assembly, const std::vector<source::Language>& languages) {
  const std::vector<source::FileNode> files = link_both_sides(assembly, languages);
  const bool by_make = wants_make(assembly);
  if (!assembly.rule.main.empty() && !by_make) {
    const auto provided = std::span(files).subspan(assembly.own.files.size());
    const auto named = std::ranges::find_if(provided, [&](const source::FileNode& file) {
      return is_named_by_rule(file, assembly.rule.main);
    });
    return named != provided.end() ? named->given.name : "";
  }
  const source::FileIndexes drivers = likely_drivers(files, assembly);
  if (drivers.size() > 1 && !by_make && assembly.options.needs_program) {
    const std::string& first = files[drivers[0]].given.name;
    const std::string cause =
        fmt::format("both {} and {} could start the program", first, files[drivers[1]].given.name);
    const std::string remedy =
        fmt::format("Name the one that runs, as in 'build: {{main: {}}}'.", first);
    // Where the names of one student's files have led here, the others can still be graded.
    if (assembly.declared.empty() && !source::is_c_or_cpp(assembly.language->family)) {
      throw LastingMachineError(cause + ". " + remedy);
    }
    throw InputError("provide", cause, remedy);
  }
  return drivers.empty() ? "" : files[drivers.front()].given.name;
}

bool set_main_aside(source::Sources& sources) {
  bool had_one = false;
  for (auto& [name, text] : sources.files) {
    if (!source::is_c_family_file(name)) continue;
    source::Code code(text, source::Syntax::c);
    if (!rename_main(code)) continue;
    text = code.edited();
    had_one = true;
  }
  return had_one;
}

std::string with_main_as_written(std::string_view output) {
  return replace_all(replace_all(output, kUnusedPrefix, ""), kUnusedMain, "main");
}

}  // namespace gauntlet::compile
