// Tells the answer in a right program's output from the wording around it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::explain {

// The words that a program prints before its answer, where the comparison allows them.
using Prompt = std::vector<std::string>;

// It is learnt from the small cases of a problem, which must be built.
class AnswerForm {
 public:
  explicit AnswerForm(const Problem& problem);

  // The input on which to learn a program's prompt. Nothing where it can have none.
  const std::optional<std::string>& example_input() const { return example_input_; }
  Prompt prompt_in(const std::string& output_for_example) const;
  // What the comparison overlooks is the program's own wording, which classmates must not see.
  std::string answer_in(const std::string& output, const Prompt& prompt) const;

  // Whether it has no word but those that all the cases' answers have, although each of them has
  // more. The program then found no branch for the input, and printed at most its questions.
  bool says_nothing(const std::string& answer) const;

 private:
  bool counts_only_numbers_;
  std::optional<std::string> example_input_;
  std::vector<std::string> example_answer_;  // its words
  std::map<std::string, int> common_words_;  // and how often each is in every answer
  bool answers_say_more_ = true;
  bool answers_have_numbers_ = true;
};

// Whether a number of `answer` is that of `output`, cut to 32 bits. It is then the answer that is
// wrong, however many programs give it.
bool has_overflowed(const std::string& answer, const std::string& output);

}  // namespace gauntlet::explain
