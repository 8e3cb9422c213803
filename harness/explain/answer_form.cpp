#include "explain/answer_form.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "explain/trials.hpp"
#include "judge/compare/compare.hpp"
#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

// The words point into the text.
std::vector<std::string_view> plain_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
  }
  return words;
}

std::map<std::string, int> tally_of_words(std::string_view text) {
  std::map<std::string, int> tally;
  for (const std::string_view word : plain_words(text)) ++tally[std::string(word)];
  return tally;
}

}  // namespace

AnswerForm::AnswerForm(const Problem& problem)
    : counts_only_numbers_(problem.defaults.check.comparison.mode == CompareMode::numbers) {
  constexpr std::size_t kSmall = 4096;
  const bool allows_prompts =
      counts_only_numbers_ || problem.defaults.check.comparison.mode == CompareMode::ending;
  std::vector<std::string> answers;
  for (const Group& group : problem.groups) {
    for (const Case& test : group.cases) {
      if (!group.has_data_cases() || !wants_only_an_answer(test)) continue;
      std::string answer = answer_of(test, kSmall);
      if (answer.size() >= kSmall) continue;
      if (allows_prompts && !example_input_ && test.run.input.read(kSmall).size() < kSmall) {
        example_input_ = test.run.input.read();
        for (const std::string_view word : plain_words(answer)) example_answer_.emplace_back(word);
      }
      answers.push_back(std::move(answer));
    }
  }
  if (!answers.empty()) common_words_ = tally_of_words(answers.front());
  for (const std::string& answer : answers) {
    std::map<std::string, int> own = tally_of_words(answer);
    for (auto& [word, times] : common_words_) times = std::min(times, own[word]);
    answers_have_numbers_ &= !judge::numbers_in(answer).empty();
  }
  answers_say_more_ =
      std::ranges::none_of(answers, [&](const std::string& one) { return says_nothing(one); });
}

Prompt AnswerForm::prompt_in(const std::string& output_for_example) const {
  std::vector<std::string_view> words = plain_words(output_for_example);
  words.resize(words.size() - std::min(words.size(), example_answer_.size()));
  return {words.begin(), words.end()};
}

std::string AnswerForm::answer_in(const std::string& output, const Prompt& prompt) const {
  if (counts_only_numbers_) {
    const std::vector<std::string> numbers = judge::numbers_in(output);
    if (!numbers.empty()) return join(numbers, " ") + "\n";
  }
  if (prompt.empty()) return output;
  const std::vector<std::string_view> words = plain_words(output);
  // A prompt may be repeated, or quote the input. So its last word marks its end, if it can.
  const std::string& mark = prompt.back();
  std::size_t first = prompt.size();
  if (!has(example_answer_, mark) && has(words, mark) && !parse_number(mark)) {
    for (first = words.size(); words[first - 1] != mark;) --first;
  }
  if (first >= words.size()) return "";
  return output.substr(static_cast<std::size_t>(&words[first].front() - output.data()));
}

bool AnswerForm::says_nothing(const std::string& answer) const {
  if (counts_only_numbers_ && answers_have_numbers_ && judge::numbers_in(answer).empty()) {
    return true;
  }
  return answers_say_more_ && std::ranges::all_of(tally_of_words(answer), [&](const auto& word) {
           const auto common = common_words_.find(word.first);
           return common != common_words_.end() && word.second <= common->second;
         });
}

bool has_overflowed(const std::string& answer, const std::string& output) {
  const std::vector<std::string> cut = judge::numbers_in(answer);
  return std::ranges::any_of(judge::numbers_in(output), [&](const std::string& number) {
    const std::int64_t whole = parse_integer(number).value_or(0);
    const auto wrapped = static_cast<std::int32_t>(whole);
    return wrapped != whole && !has(cut, number) && has(cut, std::to_string(wrapped));
  });
}

}  // namespace gauntlet::explain
