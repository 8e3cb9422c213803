#include "source/disguise.hpp"

#include <algorithm>
#include <cctype>

#include "source/file_kinds.hpp"
#include "support/encoding/decode.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

using Extensions = std::vector<std::string>;

// A text is taken for a program in this language if it holds one of `starts` and one of `words`.
// Both are in lower case without white space, apart from a line break.
struct Marks {
  std::string_view extension;
  std::vector<std::string_view> starts;
  std::vector<std::string_view> words;
};

// The more particular languages come first.
const std::vector<Marks>& language_marks() {
  static const std::vector<Marks> marks = {
      {".java", {"voidmain("}, {"system.", "importjava", "main(string", "io.print"}},
      {".go", {"funcmain("}, {"packagemain"}},
      {".rs", {"fnmain("}, {"print", "io::"}},
      {".kt", {"funmain("}, {"print"}},
      {".cpp", {"main("}, {"std::", "usingnamespace", "<iostream>", "<cstdio>", "<bits/"}},
      {".c", {"main("}, {"#include", "printf(", "scanf("}},
      {".js", {"console.log(", "process.stdout"}, {"require(", "process.", "readline"}},
      {".pas", {"end."}, {"readln", "writeln"}},
      {".py",
       {"print", "stdout.write("},
       {"=input(", "(input(", ",input(", "ininput(", "[input(", "sys.", "importstdin", "open(",
        "\nprint("}}};
  return marks;
}

// The extensions of the languages whose marks the text has.
Extensions extensions_by_marks(std::string_view text) {
  std::string squeezed = "\n" + lowercase(text);
  std::erase_if(squeezed, [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
  const auto is_there = [&](std::string_view mark) { return contains(squeezed, mark); };
  Extensions found;
  for (const Marks& marks : language_marks()) {
    // Python's marks are common words, which a helper in C or Java may also have.
    if (marks.extension == ".py" && (is_there("#include") || is_there(";\n}"))) continue;
    if (std::ranges::any_of(marks.starts, is_there) && std::ranges::any_of(marks.words, is_there)) {
      found.emplace_back(marks.extension);
    }
  }
  return found;
}

// Nothing for a file that is binary, or larger than any program that people write.
std::optional<std::string> text_of(const Content& content) {
  std::string bytes = content.read(kMebibyte + 1);
  if (bytes.size() > kMebibyte || foreign_kind_of(bytes)) return std::nullopt;
  if (auto decoded = decode(bytes, {})) bytes = std::move(decoded->text);
  if (bytes.find('\0') != std::string::npos) return std::nullopt;
  return bytes;
}

// "sum.py.bak", "#sum.py#", "sum.py3" and "sum.py_old" all give "sum.py".
std::optional<fs::path> inner_source_name(const fs::path& name,
                                          const std::vector<Language>& languages) {
  std::string file = name.filename();
  file.erase(0, file.find_first_not_of('#'));
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '+'; };
  for (std::size_t dot = file.rfind('.'); dot != std::string::npos && dot > 0;
       dot = file.rfind('.', dot - 1)) {
    const auto after_dot = file.begin() + static_cast<std::ptrdiff_t>(dot) + 1;
    const std::string inner(file.begin(), std::find_if_not(after_dot, file.end(), is_letter));
    if (language_of_file(languages, inner) != nullptr) return name.parent_path() / inner;
  }
  return std::nullopt;
}

bool has_extension_among(const fs::path& name, std::string_view extensions) {
  return has(split_words(extensions), lowercase(name.extension().native()));
}

bool is_settings(const fs::path& name) {
  return has_extension_among(name, ".json .xml .yaml .yml .cmake .ninja .mk .tex");
}

bool is_prose(const fs::path& name) {
  return is_project_furniture(name) || has_extension_among(name, ".md .rst .log");
}

// The longest block between fences of Markdown, or the whole text if it has none.
std::string longest_block_in(const std::string& text) {
  std::optional<std::string> longest;
  std::optional<std::string> open;
  for (const std::string& line : split_lines(text)) {
    if (!trim(line).starts_with("```")) {
      if (open) *open += line + "\n";
    } else if (!open) {
      open.emplace();
    } else {
      if (!longest || open->size() > longest->size()) longest = open;
      open.reset();
    }
  }
  return longest.value_or(text);
}

bool is_in_unknown_language(const fs::path& name, const std::vector<Language>& languages) {
  return language_of_file(languages, name) == nullptr &&
         has_extension_among(
             name,
             ".cs .rb .php .swift .m .scala .hs .lua .pl .r .jl .ts .f90 .f .vb .ml "
             ".dart .asm .rkt .scm .lisp .ex .erl .zig .nim .ipynb");
}

}  // namespace

std::optional<TrueName> true_name_of(const NamedContent& file,
                                     const std::vector<Language>& languages) {
  const fs::path name = without_text_ending(file.name, source_extensions(languages));
  const Language* const named = language_of_file(languages, name);
  const auto inner = inner_source_name(name, languages);
  if (!inner && (is_settings(name) || is_in_unknown_language(name, languages))) return std::nullopt;
  auto text = text_of(file.content);
  if (!text) return std::nullopt;
  const bool is_quoted = !inner && is_prose(name);
  if (is_quoted) text = longest_block_in(*text);
  if (named == nullptr && inner) return TrueName{*inner};
  const Extensions marked = extensions_by_marks(*text);
  if (name.filename() == "__init__.py" && !marked.empty()) {
    return TrueName{name.parent_path() / "main.py"};
  }
  // The compiler's own options deal with C++ that is saved as C.
  const auto fits_name = [&](const std::string& extension) {
    return has(named->extensions, extension) ||
           (is_c_or_cpp(named->family) && is_c_family_file("a" + extension));
  };
  if (marked.empty() || (named != nullptr && std::ranges::any_of(marked, fits_name))) {
    return std::nullopt;
  }
  return TrueName{fs::path(name).replace_extension(marked.front()), true,
                  is_quoted ? text : std::nullopt};
}

std::optional<std::string> unbuildable_kind_of(const NamedContent& file,
                                               const std::vector<Language>& languages) {
  if (has_extension_among(file.name, ".ipynb")) return "a Jupyter notebook";
  if (is_in_unknown_language(file.name, languages)) return "code in a language that is not set up";
  const std::string bytes = file.content.read(kMebibyte);
  const auto kind = foreign_kind_of(bytes);
  if (!kind || kind->is_program) return std::nullopt;
  // sum.py.docx, or a page that a text editor saved in its own format.
  const bool shows_code = bytes.find('\0') == std::string::npos && !bytes.starts_with("%PDF") &&
                          !extensions_by_marks(bytes).empty();
  if (!shows_code && !inner_source_name(file.name, languages)) return std::nullopt;
  return std::string(kind->name);
}

bool may_be_written_answer(const fs::path& name) {
  const auto holds = [&](const std::string& word) {
    return contains(name.filename().native(), word);
  };
  return has_extension_among(name, ".pdf .doc .docx .odt .pages .wps .rtf") &&
         !has_word_among(
             name.filename(),
             "report writeup readme statement instructions handout bericht rapport informe") &&
         std::ranges::none_of(split_words("报告 報告 보고서 レポート отчет"), holds);
}

bool is_project_furniture(const fs::path& name) {
  const std::string stem = lowercase(name.stem().native());
  return has(split_words("readme license licence cmakelists requirements"), stem) ||
         is_makefile(name.filename().native());
}

}  // namespace gauntlet::source
