#include "compile/java_classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "source/code.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

struct JavaFile {
  std::string package;  // with a dot at its end, or empty
  std::string public_class;
  std::vector<std::string> main_classes;
};

bool opens_type(const source::Code& code, std::size_t index) {
  const std::string_view word = code[index].text;
  const bool keyword = word == "class" || word == "interface" || word == "enum" ||
                       (word == "record" && contains("(<", code[index + 2].text));
  return keyword && code[index - 1].text != "." &&
         code[index + 1].kind == source::Token::Kind::word;
}

// Whether the declaration that `index` lies in has this modifier before it.
bool has_modifier(const source::Code& code, std::size_t index, std::string_view modifier) {
  for (; index > 0 && !contains(";{}", code[index - 1].text); --index) {
    if (code[index - 1].text == modifier) return true;
  }
  return false;
}

bool opens_main(const source::Code& code, std::size_t index) {
  if (!code.reads(index, {"void", "main", "("}) || !has_modifier(code, index, "static")) {
    return false;
  }
  for (std::size_t i = index + 3, end = code.closing(index + 2); i < end; ++i) {
    if (code[i].text == "String") return true;
  }
  return false;
}

JavaFile read_java(const std::string& text) {
  const source::Code code(text, source::Syntax::java);
  JavaFile file;
  std::vector<std::string> blocks;  // the class of each open brace; empty for other blocks
  std::string declared;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "package" && blocks.empty()) {
      while (++i < code.size() && code[i].text != ";") file.package += code[i].text;
      file.package += '.';
    } else if (opens_type(code, i)) {
      declared = code[i + 1].text;
      if (blocks.empty() && has_modifier(code, i, "public")) file.public_class = declared;
    } else if (code[i].text == "{") {
      blocks.push_back(std::exchange(declared, ""));
    } else if (code[i].text == "}" && !blocks.empty()) {
      blocks.pop_back();
    } else if (opens_main(code, i) && !blocks.empty() && !has(blocks, "")) {
      // Of a file's main methods, that of its public class is the one that an IDE runs.
      const bool likeliest = blocks.size() == 1 && blocks[0] == file.public_class;
      if (likeliest) file.main_classes.clear();
      if (likeliest || !has(file.main_classes, file.package + file.public_class)) {
        file.main_classes.push_back(file.package + join(blocks, "$"));
      }
    }
  }
  return file;
}

std::string due_name(const fs::path& name, const JavaFile& file) {
  const bool readable = is_valid_utf8(name.string());
  std::string stem = readable ? name.stem().string() : sha256(name.string()).substr(0, 8);
  // A longer name is too long for a file, and javac will report that.
  if (!file.public_class.empty() && file.public_class.size() < 200) stem = file.public_class;
  return (readable ? name.parent_path() : "") / (stem + ".java");
}

// If there is a class of this name, all other classes are removed.
void prefer_class(std::vector<std::string>& classes, const std::string& name) {
  const auto differs = [&](const std::string& other) {
    return !("." + other).ends_with("." + name);
  };
  if (!std::ranges::all_of(classes, differs)) std::erase_if(classes, differs);
}

}  // namespace

std::vector<std::string> arrange_java(Draft& draft) {
  std::vector<std::string> main_classes;
  // module-info.java would make the program a module, which nothing here needs.
  std::erase_if(draft.units,
                [](const fs::path& unit) { return unit.filename() == "module-info.java"; });
  for (std::string& unit : draft.units) {
    const JavaFile file = read_java(draft.sources.files.at(unit));
    // Where one file is named as the program, a main method in its helpers does not count.
    if (!has(draft.sources.compiled_with, unit)) {
      main_classes.insert(main_classes.end(), file.main_classes.begin(), file.main_classes.end());
    }
    const std::string due = due_name(unit, file);
    if (draft.sources.files.contains(due)) continue;
    draft.sources.files[due] = std::move(draft.sources.files.at(unit));
    draft.sources.files.erase(std::exchange(unit, due));
  }

  prefer_class(main_classes, "Main");
  if (draft.units.size() == 1) prefer_class(main_classes, fs::path(draft.units[0]).stem());
  return main_classes;
}

std::vector<std::string> main_classes_of(const std::string& text) {
  return read_java(text).main_classes;
}

std::string class_called(const std::vector<std::string>& classes, const std::string& name) {
  const auto found = std::ranges::find_if(
      classes, [&](const std::string& one) { return ("." + one).ends_with("." + name); });
  return found != classes.end() ? *found : "";
}

std::string name_for_javac(const fs::path& name, const std::string& text) {
  return due_name(name, read_java(text));
}

std::string why_java_cannot_run(const std::vector<std::string>& main_classes, bool strict) {
  if (main_classes.empty()) {
    return "No class has the method public static void main(String[] args).";
  }
  if (main_classes.size() > 1) {
    return fmt::format("Several classes have a main method: {}. Call the one to run Main.",
                       excerpt(join(main_classes, ", "), 200));
  }
  if (strict && main_classes.front() != "Main") {
    return "This problem wants the main method in a class called Main, with no package line.";
  }
  return "";
}

}  // namespace gauntlet::compile
