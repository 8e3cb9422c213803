#include "source/keywords.hpp"

#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::string_view kCKeywords =
    " auto bool break case char const continue default do double else enum extern float for goto if"
    " inline int long register restrict return short signed sizeof static struct switch typedef"
    " typeof union unsigned void volatile while asm __asm__ __attribute__ _Bool _Generic ";
constexpr std::string_view kCppKeywords =
    " alignas alignof and catch class co_await co_return co_yield concept const_cast consteval"
    " constexpr constinit decltype delete dynamic_cast explicit false friend mutable namespace new"
    " noexcept not nullptr operator or private protected public reinterpret_cast requires"
    " static_assert static_cast template this thread_local throw true try typeid typename using"
    " virtual xor ";
constexpr std::string_view kJavaKeywords =
    " abstract assert boolean break byte case catch char class continue default do double else enum"
    " extends false final finally float for if implements import instanceof int interface long"
    " native new null package private protected public return short static super switch"
    " synchronized this throw throws transient true try void volatile while yield ";
constexpr std::string_view kPythonKeywords =
    " False None True and as assert async await break class continue def del elif else except"
    " finally for from global if import in is lambda nonlocal not or pass raise return try while"
    " with yield ";

}  // namespace

bool is_listed(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word, 1); at != std::string_view::npos;
       at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

bool is_keyword(Family family, std::string_view word) {
  if (family == Family::python) return is_listed(word, kPythonKeywords);
  if (family == Family::java) return is_listed(word, kJavaKeywords);
  return is_listed(word, kCKeywords) || (family == Family::cpp && is_listed(word, kCppKeywords));
}

std::vector<std::string> keywords_of(Family family) {
  if (family == Family::python) return split_words(kPythonKeywords);
  if (family == Family::java) return split_words(kJavaKeywords);
  return split_words(std::string(kCKeywords).append(family == Family::cpp ? kCppKeywords : ""));
}

}  // namespace gauntlet::source
