#include "compile/quirks/c_repairs.hpp"

#include <fmt/format.h>

#include <set>

#include "compile/quirks/c_quirks.hpp"
#include "embedded/quirks/c_repairs.yaml.hpp"
#include "source/code.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::compile {
namespace {

using NameSet = std::set<std::string, std::less<>>;

const Setting& repair_table() {
  static const Setting table = Setting::parse(embedded::quirks_c_repairs_yaml, "c_repairs.yaml");
  return table;
}

bool holds_any(std::string_view text, std::initializer_list<std::string_view> signs) {
  return std::any_of(signs.begin(), signs.end(),
                     [&](std::string_view sign) { return contains(text, sign); });
}

// The words in quotes, on those lines of the compiler's output that hold one of the signs.
NameSet names_quoted(const std::string& output, std::initializer_list<std::string_view> signs) {
  NameSet names;
  for (std::string line : split_lines(output)) {
    if (!holds_any(line, signs)) continue;
    line.resize(std::min(line.size(), line.find("; did you mean")));
    for (const char* quote : {"‘", "’", "`"}) line = replace_all(line, quote, "'");
    const std::vector<std::string> pieces = split(line, '\'');
    for (std::size_t i = 1; i < pieces.size(); i += 2) {
      for (const source::Token& word : source::Code(pieces[i], source::Syntax::java))
        names.emplace(word.text);
    }
  }
  return names;
}

bool defines_function(const source::Code& code, const std::string& name) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.reads(i, {name, "("}) && code[code.closing(i + 1) + 1].text == "{") return true;
  }
  return false;
}

class Repairs {
 public:
  Repairs(Draft& draft, bool is_cpp, const std::string& output)
      : draft_(draft),
        language_(is_cpp ? "cpp" : "c"),
        output_(output),
        missing_(names_quoted(
            output, {"not declared", "not been declared", "undeclared", "not a member of",
                     "does not name a", "unknown type name", "no member named", "no template named",
                     "incomplete type", "implicit declaration", "implicitly declaring",
                     "undefined reference"})) {}

  void after_warnings() { declare_missing_names(); }

  void after_errors() {
    const NameSet clashing =
        names_quoted(output_, {"redeclared as different kind", "as different kind of symbol",
                               "conflicting types", "conflicting declaration"});
    const bool header_missing = holds_any(output_, {"No such file", "file not found"});
    for (auto& [name, text] : draft_.sources.files) {
      if (!source::is_c_family_file(name)) continue;
      source::Code code(text, source::Syntax::c);
      if (header_missing) repair_includes(code);
      rename_clashing(code, clashing);
      find_foreign_keywords(code);
      // Here they are macros that stand for 1.
      for (const std::string macro : {"linux", "unix"}) {
        if (code.has({macro})) add_option("-U" + macro);
      }
      if (code.is_edited()) text = code.edited();
    }
    declare_missing_names();
    add_options();
    if (language_ == "c") return add_linking_options();
    allow_mixed_extremes();
    allow_printing_temporaries();
  }

 private:
  bool add_to_prelude(const std::string& code) {
    if (contains(draft_.prelude, code + "\n")) return false;
    draft_.prelude += code + "\n";
    return true;
  }

  // The name under which the header exists here, if it is written otherwise: Windows minds neither
  // letter case nor the direction of slashes.
  std::string respelled(const std::string& written) const {
    std::string lower = lowercase(replace_all(written, "\\", "/"));
    for (const auto& file : draft_.sources.files) {
      const std::string path = "/" + file.first;
      if (lowercase(path).ends_with("/" + lower)) return path.substr(path.size() - lower.size());
    }
    return lower;
  }

  bool is_own_header(const std::string& name) const {
    return std::any_of(draft_.sources.files.begin(), draft_.sources.files.end(),
                       [&](const auto& file) { return ("/" + file.first).ends_with("/" + name); });
  }

  void repair_includes(source::Code& code) {
    for (std::size_t i = 2; i < code.size(); ++i) {
      if (code[i].kind != source::Token::Kind::header) continue;
      const std::string written(code[i].text.substr(1, code[i].text.size() - 2));
      const std::string name = respelled(written);
      const bool own = is_own_header(name);
      const Setting* old = repair_table().at("old_headers").find(name);
      if (!own && has(split_words(repair_table().at("windows_headers").text()), name)) {
        code.replace(i - 2, i, "");
        draft_.note(fmt::format("compiled without {}", code[i].text));
      } else if (!own && old != nullptr && language_ == "cpp") {
        const std::string modern = fs::path(name).stem().string();
        code.replace(i, fmt::format("<{}>", modern));
        add_to_prelude(fmt::format("#include <{}>", modern));
        for (const std::string& word : split_words(old->text())) {
          add_to_prelude(fmt::format("using std::{};", word));
        }
        draft_.note(fmt::format("<{}> was treated as <{}>", written, modern));
      } else if (name != written && contains(output_, written)) {
        code.replace(i, fmt::format("\"{}\"", name));
        draft_.note(fmt::format("{} was treated as {}", written, name));
      }
    }
  }

  void rename_clashing(source::Code& code, const NameSet& clashing) {
    for (const std::string& name : split_words(repair_table().at("posix_names").text())) {
      // A name that the student declared twice is the student's own fault.
      if (!clashing.contains(name) || !contains(output_, "/include/")) continue;
      for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i].text != name || code.reads(i - 2, {"std", "::"})) continue;
        if (code.reads(i - 1, {".", "close", "(", ")"})) continue;
        code.replace(i, name + "_renamed");
        draft_.note(fmt::format("{} was renamed, because Linux's headers use that name", name));
      }
    }
  }

  void find_foreign_keywords(const source::Code& code) {
    for (const Setting& entry : repair_table().at("definitions").items()) {
      if (entry.find("anywhere") == nullptr) continue;
      for (const std::string& name : split_words(entry.at("names").text())) {
        const bool defined = code.has({"define", name}) || code.has({name, ";"});
        if (!defined && code.has({name})) missing_.insert(name);
      }
    }
  }

  // Each name gets the first entry that has not been tried.
  void declare(const std::string& name) {
    for (const Setting& entry : repair_table().at("headers").items()) {
      const Setting* header = entry.find(language_);
      if (header == nullptr || !has(split_words(entry.at("names").text()), name)) continue;
      const std::string line = fmt::format("#include <{}>", header->text());
      const std::string bracketed = fmt::format("<{}>", header->text());
      const auto includes_it = [&](const source::Code& code) { return code.has({bracketed}); };
      // Then it is `std::` that is missing.
      if (draft_.sources.files.size() == 1 && any_source(includes_it)) continue;
      if (add_to_prelude(line)) added_now_.insert(line);
      if (!added_now_.contains(line)) continue;
      draft_.note(fmt::format("compiled with <{}> added", header->text()));
      return;
    }
    for (const Setting& entry : repair_table().at("definitions").items()) {
      const Setting* only = entry.find("only");
      if (only != nullptr && only->text() != language_) continue;
      if (!has(split_words(entry.at("names").text()), name)) continue;
      if (add_to_prelude(replace_all(entry.at("code").text(), "{name}", name))) {
        draft_.note(fmt::format("compiled with {} defined", name));
      }
    }
  }

  template <typename Test>
  bool any_source(const Test& test) const {
    return std::any_of(draft_.sources.files.begin(), draft_.sources.files.end(),
                       [&](const auto& file) {
                         return source::is_c_family_file(file.first) &&
                                test(source::Code(file.second, source::Syntax::c));
                       });
  }

  void declare_missing_names() {
    for (const std::string& name : missing_) {
      // C may call a function of its own before defining it, and ours would clash with that.
      const auto defines_it = [&](const source::Code& code) {
        return defines_function(code, name);
      };
      if (language_ != "c" || !any_source(defines_it)) declare(name);
    }
  }

  void add_option(const std::string& option) {
    if (has(draft_.flags, option)) return;
    draft_.flags.push_back(option);
    draft_.note("compiled with " + option);
  }

  // Older C merges a global that several files define, and keeps a copy of each inline function.
  void add_linking_options() {
    const NameSet repeated = names_quoted(output_, {"multiple definition of"});
    if (!repeated.empty() && !repeated.contains("main")) add_option("-fcommon");
    if (contains(output_, "undefined reference") &&
        any_source([](const source::Code& code) { return code.has({"inline"}); })) {
      add_option("-fgnu89-inline");
    }
  }

  // windows.h has max and min as macros, and there an int64_t is a long long.
  void allow_mixed_extremes() {
    const bool had_macros = contains(lowercase(join(draft_.notes, " ")), "windows.h");
    for (const std::string& line : split_lines(output_)) {
      if (!contains(line, "no matching function") || (!had_macros && !contains(line, "int64_t"))) {
        continue;
      }
      for (const std::string name : {"max", "min"}) {
        if (!names_quoted(line, {name}).contains(name)) continue;
        const std::string code =
            replace_all(repair_table().at("mixed_extreme").text(), "{name}", name);
        if (add_to_prelude(replace_all(code, "{order}", name == "max" ? ">" : "<"))) {
          draft_.note(fmt::format("compiled with {} defined for two types", name));
        }
      }
    }
  }

  // Visual C++ lets `cout << a + b` call an operator<<(ostream&, T&).
  void allow_printing_temporaries() {
    if (holds_any(output_, {"no match for ‘operator<<", "no match for 'operator<<"}) &&
        contains(output_, "non-const lvalue reference") &&
        add_to_prelude(repair_table().at("printed_temporary").text())) {
      draft_.note("a temporary was passed to operator<< as a variable");
    }
  }

  void add_options() {
    for (const Setting& entry : repair_table().at("options").items()) {
      const std::string& option = entry.at("option").text();
      const std::vector<std::string> lines = split_lines(output_);
      const bool wanted = std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
        return contains(line, "error: ") && contains(line, entry.at("sign").text());
      });
      if (wanted) add_option(option);
    }
  }

  Draft& draft_;
  std::string language_;
  const std::string& output_;
  NameSet missing_;
  NameSet added_now_;
};

}  // namespace

bool repair_c(Draft& draft, bool is_cpp, const std::string& compiler_output, bool failed) {
  if (!failed && !contains(compiler_output, "implicit")) return false;
  const Draft before = draft;
  Repairs repairs(draft, is_cpp, compiler_output);
  if (failed) {
    repairs.after_errors();
  } else {
    repairs.after_warnings();
  }
  return draft.prelude != before.prelude || draft.flags != before.flags ||
         draft.sources.files != before.sources.files;
}

bool may_want_older_standard(const std::string& compiler_output) {
  return !holds_any(compiler_output,
                    {"No such file", "file not found", "ld returned", "linker command", "stray "});
}

bool lacks_a_return(const std::string& compiler_output) {
  return holds_any(compiler_output, {"no return statement in function", "control reaches end of",
                                     "does not return a value"});
}

}  // namespace gauntlet::compile
