#include "formats/plain/file_kinds.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "source/language.hpp"
#include "source/litter.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

struct ForeignSettings {
  std::string_view judge;
  std::string_view file_names;  // in lower case
};

constexpr std::array<ForeignSettings, 22> kForeignSettings = {{
    {"Autolab", "autograde-makefile autograde.tar"},
    {"BOCA", "problem.info"},
    {"Cena", "dataconf.xml"},
    {"check50", ".cs50.yml .cs50.yaml"},
    {"CMS", "task.yaml task.yml task.toml cases.gen"},
    {"DMOJ", "init.yml init.yaml"},
    {"DOMjudge", "domjudge-problem.ini .timelimit"},
    {"ejudge", "serve.cfg valuer.cfg"},
    {"GitHub Classroom", "autograding.json"},
    {"Gradescope", "run_autograder"},
    {"HUSTOJ", "input.name output.name"},
    {"an ICPC package", "testdata.yaml test_group.yaml"},
    {"Jutge", "handler.yml"},
    {"Lemon", "contest.cdf"},
    {"Library Checker", "info.toml"},
    {"Moodle VPL", "vpl_evaluate.cases vpl_evaluate.sh vpl_run.sh"},
    {"PC^2", "problem.properties"},
    {"Polygon", "problem.xml"},
    {"Rime", "testset"},
    {"SYZOJ", "data.yml"},
    {"TESTed", "suite.yaml"},
    {"UOJ", "problem.conf"},
}};

constexpr std::string_view kDocumentEndings =
    ".md .markdown .rst .adoc .org .tex .typ .bib .sty .cls .aux .toc .pdf .ps .doc .docx .odt "
    ".rtf .wps .pages .ppt .pptx .odp .xls .xlsx .ods .html .htm .css .ipynb .png .jpg .jpeg "
    ".gif .svg .webp .eps .mp4 .url .desc .hint .interaction";
constexpr std::string_view kBuildEndings =
    ".exe .jar .mk .cmake .gradle .iml .sln .vcxproj .filters .user .cbp .depend .layout .dev "
    ".code-workspace .lock";
constexpr std::string_view kHarmlessNames =
    "makefile gnumakefile cmakelists.txt dockerfile requirements.txt pyproject.toml pom.xml "
    "cargo.toml go.mod go.sum package.json compile_commands.json compile_flags.txt a.out "
    "roster.csv gradebook.csv submissions.zip";
// Sources that the table of languages does not list: headers, and other languages.
constexpr std::string_view kMoreSourceEndings =
    ".h .hh .hpp .hxx .inc .cs .hs .ml .rb .pl .php .lua .r .jl .ts .swift .scala .d .dpr .f90 .m "
    ".s .asm .rkt .scm .lisp .awk";
constexpr std::string_view kScriptEndings = ".sh .bash .zsh .bat .ps1";
constexpr std::string_view kSettingsEndings =
    ".yaml .yml .json .toml .ini .cfg .conf .config .xml .properties .cdf";
// A text file may as well hold data that programs need, so only its name makes it a document.
constexpr std::string_view kDocumentWords =
    "readme license licence copying authors credits changelog todo note notes statement "
    "description "
    "desc instructions hint hints explanation editorial rubric liesmich enonce lisezmoi enunciado "
    "leeme leiame aufgabenstellung условие";
// These count only where the name has no other word: lab1.txt is a document, lab1_args.txt is not.
constexpr std::string_view kTitleWords =
    "problem task exercise assignment homework hw lab question spec solution comments changes "
    "aufgabe testo задача задание";
constexpr std::string_view kDocumentWordsWithoutSpaces =
    "题目 题面 题解 说明 題目 說明 問題 説明 문제 설명";

bool has_document_name(const fs::path& file) {
  const std::string stem = file.stem();
  const std::vector<std::string> words = words_in_name(stem);
  const auto is_in = [](std::string_view list) {
    return [list](const std::string& word) { return is_one_of(fold_to_letters(word), list); };
  };
  return std::ranges::any_of(words, is_in(kDocumentWords)) ||
         (!words.empty() && std::ranges::all_of(words, is_in(kTitleWords))) ||
         std::ranges::any_of(split(kDocumentWordsWithoutSpaces, ' '),
                             [&](const std::string& word) { return contains(stem, word); });
}

}  // namespace

FileKinds::FileKinds(std::string_view problem_name)
    : problem_letters_(fold_to_letters(problem_name)),
      source_endings_(source::source_extensions(source::load_languages())) {}

FileKind FileKinds::of(const fs::path& file) const {
  constexpr std::size_t kHead = 512;
  const std::string name = lowercase(file.filename().native());
  const std::string ending = fs::path(name).extension();
  if (source::is_litter(name) || is_one_of(name, kHarmlessNames) ||
      is_one_of(ending, kDocumentEndings) || is_one_of(ending, kBuildEndings)) {
    return FileKind::harmless;
  }
  if (has(source_endings_, ending) || is_one_of(ending, kMoreSourceEndings)) {
    return FileKind::source;
  }
  if (is_one_of(ending, kScriptEndings)) return FileKind::script;
  if (is_one_of(ending, kSettingsEndings)) {
    const std::string head = start_if_readable(file, 8 * kHead);
    const bool is_ours = contains(head, "format: gauntlet") ||
                         contains(head, "format: \"gauntlet") || contains(head, "<testsuites");
    return is_ours ? FileKind::harmless : FileKind::settings;
  }
  if (!ending.empty() && ending != ".txt") return FileKind::data;
  if (has_document_name(file) || fold_to_letters(file.stem().native()) == problem_letters_) {
    return FileKind::harmless;
  }
  const std::string head = ending.empty() ? start_if_readable(file, kHead) : "";
  if (head.starts_with("#!")) return FileKind::script;
  const bool is_compiled = head.starts_with("\177ELF") || head.starts_with("\xCF\xFA\xED\xFE");
  return is_compiled ? FileKind::harmless : FileKind::data;
}

std::string_view judge_with_settings(std::string_view file_name) {
  std::string name = lowercase(file_name);
  if (name.ends_with(".txt") && std::ranges::count(name, '.') > 1) name.resize(name.size() - 4);
  for (const ForeignSettings& row : kForeignSettings) {
    if (is_one_of(name, row.file_names)) return row.judge;
  }
  return file_name == "GEN" ? "CMS" : "";
}

bool is_one_of(std::string_view word, std::string_view list) {
  if (word.empty() || contains(word, " ")) return false;
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

std::vector<std::string> words_in_name(std::string_view name) {
  std::string spaced = lowercase(name);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z'); }, ' ');
  return split_words(spaced);
}

std::string start_if_readable(const fs::path& file, std::size_t size) {
  std::error_code error;
  const bool is_readable = fs::is_regular_file(file, error) && ::access(file.c_str(), R_OK) == 0;
  return is_readable ? read_file_start(file, size) : "";
}

}  // namespace gauntlet::formats
