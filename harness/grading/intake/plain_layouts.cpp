#include <unistd.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "grading/intake/layouts.hpp"
#include "grading/intake/words.hpp"
#include "source/file_kinds.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Says whom a file's name stands for. The label lacks the problem's name, any copy number and words
// such as "final" after them, so "alice_Rooks_final (1)" gives "alice".
Submission named_by(std::string stem, const DownloadOptions& options) {
  const std::size_t bracket = stem.rfind('(');
  const bool is_copy = bracket != std::string::npos && stem.ends_with(')') &&
                       stem.size() - bracket == 3 && is_digit(stem[bracket + 1]);
  if (is_copy) stem.resize(bracket);

  const std::vector<Word> words = words_of(stem);
  std::size_t begin = 0;
  std::size_t size = 0;
  // Several problems may fit, as max and sum do in "max_weber_sum". The best one stands at the same
  // end of the name as in the other files.
  std::tuple<bool, bool, std::size_t> best_fit;
  for (const std::string& problem : options.problem_names) {
    const auto run = find_run(words, fold_to_letters(problem));
    // The "a" of "alice_a" is a problem's name, but the "1" of "s1" is not.
    if (!run || (problem.size() < 3 && run->first > 0 &&
                 words[run->first - 1].end == words[run->first].begin)) {
      continue;
    }
    const std::size_t length = words[run->last - 1].end - words[run->first].begin;
    const bool at_start = run->first == 0;
    const bool at_end = run->last == words.size();
    const std::tuple fit(options.problem_comes_first ? at_start : at_end, at_start || at_end,
                         length);
    if (fit > best_fit) {
      std::tie(best_fit, begin, size) = std::tuple(fit, words[run->first].begin, length);
    }
  }
  constexpr std::string_view kJoiners = " -_.+";
  std::string before = stem.substr(0, begin);
  before.erase(before.find_last_not_of(kJoiners) + 1);
  std::string after = stem.substr(begin + size);
  const bool is_version =
      (after.size() == 1 && is_digit(after.front())) || without_filler(words_of(after)).empty();
  if (!before.empty() && is_version) after.clear();
  if (!before.empty() && !after.empty() && !contains(kJoiners, after.substr(0, 1))) {
    after.insert(0, "_");
  }
  std::string rest = before + after;
  rest.erase(rest.find_last_not_of(kJoiners) + 1);
  return {.label = rest.erase(0, rest.find_first_not_of(kJoiners)),
          .names_problem = size > 0 && (before.empty() || after.empty())};
}

bool is_loose_program(const SubmittedFile& file, const DownloadOptions& options) {
  if (is_source_name(file.name, options)) return true;
  if (::access(file.path.c_str(), R_OK) != 0 || !fs::is_regular_file(file.path)) return false;
  const std::string start = read_file_start(file.path, 4);
  return start.starts_with("#!") || start == "\177ELF";
}

bool is_document(const fs::path& name) {
  static const std::vector<std::string> endings = {
      ".ans",  ".csv", ".doc",  ".docx", ".gif", ".htm",  ".html", ".in",
      ".jpeg", ".jpg", ".json", ".log",  ".md",  ".odt",  ".out",  ".pdf",
      ".png",  ".ppt", ".pptx", ".tsv",  ".xls", ".xlsx", ".yaml", ".yml"};
  static const std::vector<std::string> stems = {"license", "makefile", "readme"};
  return has(endings, lowercase(name.extension().string())) ||
         has(stems, lowercase(name.stem().string()));
}

// A source in any language has a bracket, and an archive or an executable has a zero byte. A file
// that cannot be read may hold anything.
bool may_hold_program(const fs::path& file) {
  if (::access(file.c_str(), R_OK) != 0 || !fs::is_regular_file(file)) return true;
  return read_file_start(file, kMebibyte).find_first_of(std::string_view("(\0", 2)) !=
         std::string::npos;
}

bool holds_source(const fs::path& folder, const DownloadOptions& options) {
  std::error_code unreadable;
  return std::ranges::any_of(fs::directory_iterator(folder, unreadable), [&](const auto& entry) {
    return is_source_name(entry.path().filename(), options);
  });
}

}  // namespace

Stray describe_stray(TopEntry entry, const DownloadOptions& options) {
  // Editors wrap a name as in .ann.c.swp, #ann.c# and ann.c~.
  std::string bare = entry.file.name;
  bare.erase(bare.find_last_not_of("~#") + 1);
  bare.erase(0, bare.find_first_not_of(".#"));
  fs::path name = bare;
  const auto is_work = [&](const fs::path& part) {
    return is_source_name(part, options) || is_archive(part.string());
  };
  if (!is_work(name) && is_work(name.stem())) name = name.stem();
  Stray stray{
      .who = named_by(
          is_archive(name.string()) ? archive_stem(name.string()) : name.stem().string(), options)};
  stray.may_be_program =
      entry.is_folder ? holds_source(entry.file.path, options)
                      : is_work(name) || (!is_document(name) && may_hold_program(entry.file.path));
  stray.is_named_like_work = stray.may_be_program && !entry.is_folder && !stray.who.label.empty() &&
                             (is_work(name) || stray.who.names_problem);
  stray.entry = std::move(entry);
  return stray;
}

std::optional<Claim> claim_by_name(const TopEntry& entry, const DownloadOptions& options) {
  const std::string& name = entry.file.name;
  if (entry.is_folder) return Claim{.owner = name, .who = {.label = name}, .file = ""};
  if (!is_archive(name) && !is_loose_program(entry.file, options)) return std::nullopt;
  const std::string stem =
      is_archive(name) ? archive_stem(name)
                       : source::without_text_ending(name, options.extensions).stem().string();
  const Submission who = named_by(stem, options);
  if (who.label.empty()) return std::nullopt;
  // A student may write their name in another letter case in each file, so loose files are grouped
  // without regard to case.
  return Claim{.owner = is_archive(name) ? who.label : fold(who.label), .who = who, .file = name};
}

bool is_source_name(const std::string& name, const DownloadOptions& options) {
  return has(options.extensions,
             lowercase(source::without_text_ending(name, options.extensions).extension().string()));
}

bool is_project_part(const std::string& name, const DownloadOptions& options) {
  const std::string stem =
      fold_to_letters(source::without_copy_number(fs::path(name).stem().string()));
  return stem == "src" || stem == "main" ||
         std::ranges::any_of(options.problem_names, [&](const std::string& problem) {
           return fold_to_letters(problem) == stem;
         });
}

bool names_start_with_problems(const std::vector<TopEntry>& entries,
                               const DownloadOptions& options) {
  int lead = 0;
  for (const TopEntry& entry : entries) {
    const std::vector<Word> words = words_of(fs::path(entry.file.name).stem().string());
    for (const std::string& problem : options.problem_names) {
      const auto run = find_run(words, fold_to_letters(problem));
      if (run) lead += (run->first == 0 ? 1 : 0) - (run->last == words.size() ? 1 : 0);
    }
  }
  return lead > 0;
}

}  // namespace gauntlet::grading
