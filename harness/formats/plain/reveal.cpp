#include "formats/plain/reveal.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

// A word in these lists may be any part of a name, so that it covers its other endings too.
constexpr std::string_view kHiddenWords =
    "secret hidden privat confidential withheld holdout heldout geheim versteckt verborgen privé "
    "caché privad ocult escondid segret nascost ukryt prywatn tajn skryt gizli rahasia "
    "скрыт закрыт секрет приватн прихован 隐藏 隱藏 秘密 保密 私有 私密 隠し 숨김 숨겨 비밀 히든";
constexpr std::string_view kSampleWords =
    "sample example public öffentlich oeffentlich beispiel exempl ejemplo esempi públic pubblic "
    "voorbeeld przykład örnek пример публичн 样例 樣例 示例 范例 範例 公开 公開 サンプル 예제 공개";
// These mark a name only when they are negated. "open" or "student" alone says too little.
constexpr std::string_view kShownWords =
    "visib show seen open publish publié publique releas disclos reveal shar given provided "
    "student sichtbar veröffentlich видим открыт 可见 可見 显示 顯示 表示";
constexpr std::string_view kNegations = "non not never dont nicht kein niet 非 不 未 비 미";
// These negate only at the start of a word: "no-samples", but not "piano-samples".
constexpr std::string_view kShortNegations = "no un ne nie não nao pas sin ej ikke inte не";
constexpr std::string_view kFillerWords = "for to be a the yet für fuer";

bool is_word_part(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) > 0x7F; }

// Whether `text` ends with `word`, and that is not the end of a longer word.
bool ends_with_word(std::string_view text, std::string_view word) {
  return text.ends_with(word) &&
         (text.size() == word.size() || !is_word_part(text[text.size() - word.size() - 1]));
}

// Whether the text before a word negates it, as "not-for-" does.
bool negates_next_word(std::string_view before) {
  if (ends_with_word(before, "in")) return true;  // "invisible", but not "in-public"
  while (!before.empty() && contains("-_. ", before.substr(before.size() - 1))) {
    before.remove_suffix(1);
  }
  const auto is_last = [&](const std::string& word) { return before.ends_with(word); };
  const auto is_last_word = [&](const std::string& word) { return ends_with_word(before, word); };
  return std::ranges::any_of(split(kNegations, ' '), is_last) ||
         std::ranges::any_of(split(kShortNegations, ' '), is_last_word) ||
         std::ranges::any_of(split(kFillerWords, ' '), [&](const std::string& word) {
           return is_last(word) && negates_next_word(before.substr(0, before.size() - word.size()));
         });
}

bool holds_any(std::string_view name, std::string_view words) {
  return std::ranges::any_of(split(words, ' '),
                             [&](const std::string& word) { return contains(name, word); });
}

bool holds_negated(std::string_view name, std::string_view words) {
  for (const std::string& word : split(words, ' ')) {
    for (auto at = name.find(word); at != std::string_view::npos; at = name.find(word, at + 1)) {
      if (negates_next_word(name.substr(0, at))) return true;
    }
  }
  return false;
}

}  // namespace

Marking marking_of(std::string_view path) {
  const std::string name = fold(path);
  if (holds_any(name, kHiddenWords) || holds_negated(name, kSampleWords) ||
      holds_negated(name, kShownWords)) {
    return Marking::hidden;
  }
  return holds_any(name, kSampleWords) ? Marking::sample : Marking::none;
}

}  // namespace gauntlet::formats
