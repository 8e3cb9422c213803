#include "grading/intake/words.hpp"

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

}  // namespace gauntlet::grading
