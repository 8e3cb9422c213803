#include <unistd.h>

#include <tuple>

#include "grading/intake/layouts.hpp"
#include "grading/intake/words.hpp"
#include "source/file_kinds.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Removes the problem's name and any copy number, so "alice_Rooks (1)" gives "alice".
std::string without_problem_name(std::string stem, const DownloadOptions& options) {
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
  std::string rest = before + stem.substr(begin + size);
  rest.erase(rest.find_last_not_of(kJoiners) + 1);
  return rest.erase(0, rest.find_first_not_of(kJoiners));
}

bool is_loose_program(const SubmittedFile& file, const DownloadOptions& options) {
  if (is_source_name(file.name, options)) return true;
  if (::access(file.path.c_str(), R_OK) != 0 || !fs::is_regular_file(file.path)) return false;
  const std::string start = read_file_start(file.path, 4);
  return start.starts_with("#!") || start == "\177ELF";
}

}  // namespace

std::optional<Claim> claim_by_name(const TopEntry& entry, const DownloadOptions& options) {
  const std::string& name = entry.file.name;
  if (entry.is_folder) return Claim{.owner = name, .who = {.label = name}, .file = ""};
  if (!is_archive(name) && !is_loose_program(entry.file, options)) return std::nullopt;
  const std::string stem =
      is_archive(name) ? archive_stem(name)
                       : source::without_text_ending(name, options.extensions).stem().string();
  const std::string label = without_problem_name(stem, options);
  if (label.empty()) return std::nullopt;
  // A student may write their name in another letter case in each file, so loose files are grouped
  // without regard to case.
  return Claim{
      .owner = is_archive(name) ? label : fold(label), .who = {.label = label}, .file = name};
}

bool is_source_name(const std::string& name, const DownloadOptions& options) {
  return has(options.extensions,
             lowercase(source::without_text_ending(name, options.extensions).extension().string()));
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
