#include "grading/intake/words.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

enum class Script : std::uint8_t { gap, digit, lower, upper, ideograph };

std::size_t character_size(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) ++size;
  return size;
}

Script script_of(std::string_view character, const std::string& letters) {
  if (letters.empty()) return Script::gap;
  if (is_digit(letters.front())) return Script::digit;
  if (display_width(letters) == 2 && letters.size() > 2) return Script::ideograph;
  return lowercase(character) == character ? Script::lower : Script::upper;
}

bool continues_word(Script before, Script now) {
  return now != Script::ideograph &&
         (before == now || (before == Script::upper && now == Script::lower));
}

bool is_team_word(const Word& word) {
  static const std::vector<std::string> kinds = {"group", "pair", "team", "组", "組"};
  return has(kinds, word.letters);
}

bool is_section_word(const Word& word) {
  static const std::vector<std::string> kinds = {"class", "cohort",  "period",   "recitation",
                                                 "sec",   "section", "tutorial", "班"};
  return has(kinds, word.letters);
}

}  // namespace

std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  Script before = Script::gap;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view character = text.substr(at, character_size(text.substr(at)));
    const std::string letters = fold_to_letters(character);
    const Script now = script_of(character, letters);
    if (now != Script::gap) {
      if (!continues_word(before, now)) words.push_back({.begin = at});
      words.back().letters += letters;
      words.back().end = at + character.size();
    }
    before = now;
    at += character.size();
  }
  return words;
}

std::optional<WordRun> find_run(const std::vector<Word>& words, std::string_view letters) {
  for (std::size_t first = words.size(); first-- > 0;) {
    std::string_view rest = letters;
    for (std::size_t i = first; i < words.size() && rest.starts_with(words[i].letters); ++i) {
      rest.remove_prefix(words[i].letters.size());
      if (rest.empty()) return WordRun{first, i + 1};
    }
  }
  return std::nullopt;
}

std::vector<Word> without_filler(std::vector<Word> words) {
  constexpr auto kFiller = std::to_array<std::string_view>(
      {"assignment", "attempt",      "backup",  "copy",     "draft",      "exercise", "final",
       "fixed",      "homework",     "hw",      "lab",      "late",       "latest",   "old",
       "project",    "resubmission", "revised", "solution", "submission", "updated",  "v",
       "version",    "作业",         "作業",    "实验",     "實驗",       "最终版",   "最终",
       "修改版",     "副本",         "代码"});
  for (const std::string_view filler : kFiller) {
    const auto run = find_run(words, filler);
    if (!run) continue;
    const auto first = words.begin() + static_cast<std::ptrdiff_t>(run->first);
    auto last = words.begin() + static_cast<std::ptrdiff_t>(run->last);
    const bool is_numbered = last != words.end() && last->letters.size() <= 2 &&
                             is_digit(last->letters.front()) && last->begin == last[-1].end;
    // A lone "v" is somebody's initial.
    if (is_numbered) ++last;
    if (is_numbered || filler.size() > 1) words.erase(first, last);
  }
  return words;
}

bool is_group_word(const Word& word) { return is_team_word(word) || is_section_word(word); }

bool is_section_name(std::string_view text) {
  const std::vector<Word> words = words_of(text);
  return std::ranges::any_of(words, is_section_word) && std::ranges::none_of(words, is_team_word);
}

}  // namespace gauntlet::grading
