#include "compile/assembly/drivers.hpp"

#include <algorithm>

#include "compile/java_classes.hpp"
#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "source/programs.hpp"
#include "support/error.hpp"

namespace gauntlet::compile {
namespace {

// `main` of a rule is a file's name or a Java class.
bool is_named_by_rule(const source::FileNode& file, const std::string& main) {
  if (file.given.name == main) return true;
  return file.is_source && file.language->family == source::Family::java &&
         has(main_classes_of(file.given.content.text), main);
}

bool rename_main(source::Code& code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.is_any(i, {"struct", "class", "namespace"}) && code[i + 2].text == "{") {
      i = code.closing(i + 2);
    }
    if (code[i].text != "main" || code[i].in_directive || !code.defines_function(i)) continue;
    const bool has_type =
        code[i - 1].kind == source::Token::Kind::word && !code[i - 1].in_directive;
    const std::string type = has_type ? std::string(code[i - 1].text) : "int";
    // Neither the unused function nor its missing return may set off a teacher's -Werror.
    code.replace(has_type ? i - 1 : i, i,
                 "__attribute__((unused)) static " + type + " unused_main");
    std::size_t body = code.closing(i + 1);
    while (body < code.size() && code[body].text != "{") ++body;
    i = code.closing(body);
    if (i < code.size() && type != "void") code.replace(i, "return 0; }");
  }
  return code.is_edited();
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

std::string driver_of(const Assembly& assembly, const std::vector<source::Language>& languages) {
  const std::vector<source::FileNode> files = link_both_sides(assembly, languages);
  const std::size_t own_count = assembly.own.files.size();
  const auto names = [&](std::size_t user, std::size_t used) {
    return has(files[user].needs, std::pair(used, source::Need::named));
  };
  const bool is_c = source::is_c_or_cpp(assembly.language->family);
  source::FileIndexes drivers;
  for (std::size_t i = own_count; i < files.size(); ++i) {
    const source::FileNode& file = files[i];
    if (is_named_by_rule(file, assembly.rule.main)) return file.given.name;
    const bool fits = file.is_source && (is_c ? source::is_c_or_cpp(file.language->family)
                                              : file.language->family == assembly.language->family);
    if (!fits) continue;
    const bool starts = file.outline.start != source::Start::none;
    // In other languages a library may have a main function too, with which it tests itself.
    bool uses_student = false;
    bool is_used = false;
    for (std::size_t own = 0; own < own_count; ++own) {
      uses_student |= names(i, own);
      is_used |= names(own, i);
    }
    const bool is_wanted =
        own_count == 0 ||
        std::none_of(files.begin(), files.begin() + static_cast<std::ptrdiff_t>(own_count),
                     [](const auto& one) { return one.outline.start != source::Start::none; });
    const bool is_main =
        source::is_called_main(file.name) && (starts || file.links_by(source::Linking::imports));
    if (is_main || (starts && (is_c ? file.outline.start == source::Start::certain || is_wanted
                                    : !is_used && (uses_student || is_wanted)))) {
      drivers.push_back(i);
    }
  }
  const bool is_built_by_make = std::ranges::any_of(files, [&](const source::FileNode& file) {
    return source::is_makefile(file.given.name) &&
           (!assembly.rule.make.empty() || assembly.provided.files.contains(file.given.name));
  });
  if (!assembly.rule.main.empty() && !is_built_by_make) return "";
  source::keep_if_any(drivers,
                      [&](std::size_t i) { return source::is_called_main(files[i].name); });
  if (drivers.size() > 1 && !is_built_by_make && assembly.options.needs_program) {
    throw InputError(
        "provide",
        "both " + files[drivers[0]].given.name + " and " + files[drivers[1]].given.name +
            " could start the program",
        "Name the one that runs, as in 'build: {main: " + files[drivers[0]].given.name + "}'.");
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

}  // namespace gauntlet::compile
