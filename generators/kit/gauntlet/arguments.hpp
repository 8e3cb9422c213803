// The NAME=VALUE arguments of a generator, validator or shrinker.
#pragma once

#include <cstdint>
#include <gauntlet/random.hpp>
#include <gauntlet/text.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gauntlet::kit {

// Of two arguments with one name the first counts, so a `generate` call can override a bound.
// A missing or malformed argument throws std::invalid_argument.
class Arguments {
 public:
  // The words are not copied and must outlive this object.
  explicit Arguments(std::vector<std::string_view> words) : words_(std::move(words)) {
    for (const std::string_view word : words_) {
      if (word.find('=') == std::string_view::npos) {
        refuse(word, "is not of the form NAME=VALUE");
      }
    }
  }

  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }

  [[nodiscard]] std::string_view text(std::string_view name) const {
    const std::string_view* word = find(name);
    if (word == nullptr) {
      refuse(name, "is missing; give it in the call or under `bounds`");
    }
    return word->substr(name.size() + 1);
  }

  [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback) const {
    return has(name) ? text(name) : fallback;
  }

  [[nodiscard]] std::int64_t integer(std::string_view name) const {
    std::int64_t value = 0;
    if (!parse_integer(text(name), value)) {
      refuse(*find(name), "needs an integer");
    }
    return value;
  }

  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback) const {
    return has(name) ? integer(name) : fallback;
  }

  // Reads `3..7`, or `5` as the range that holds only 5.
  [[nodiscard]] Range range(std::string_view name) const {
    const std::string_view value = text(name);
    const std::size_t dots = value.find("..");
    const std::string_view last = dots == std::string_view::npos ? value : value.substr(dots + 2);
    Range result;
    if (!parse_integer(value.substr(0, dots), result.low) || !parse_integer(last, result.high) ||
        result.low > result.high) {
      refuse(*find(name), "needs an integer or LOW..HIGH");
    }
    return result;
  }

  [[nodiscard]] Range range(std::string_view name, Range fallback) const {
    return has(name) ? range(name) : fallback;
  }

  // Throws the error for a bad argument: "argument `n=x` needs an integer".
  [[noreturn]] static void refuse(std::string_view argument, std::string_view reason) {
    throw std::invalid_argument(
        std::string("argument `").append(argument).append("` ").append(reason));
  }

 private:
  [[nodiscard]] const std::string_view* find(std::string_view name) const {
    for (const std::string_view& word : words_) {
      if (word.substr(0, word.find('=')) == name) {
        return &word;
      }
    }
    return nullptr;
  }

  std::vector<std::string_view> words_;
};

}  // namespace gauntlet::kit
