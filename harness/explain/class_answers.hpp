// Answers inputs for a problem without a reference, by asking the right programs of its class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compile/resources.hpp"
#include "explain/answer_form.hpp"
#include "explain/memo.hpp"
#include "explain/right_programs.hpp"

namespace gauntlet::explain {

// How many of those that are asked must agree. At least three always must.
enum class Agreement : std::uint8_t {
  nearly_all,
  clear_majority,
  // Those that say nothing on the input have no vote, as long as a quarter of all agree. Most of a
  // class may forget the same input, such as 0.
  most_who_answer,
};

// Those programs of a panel that give one answer.
struct Party {
  std::string answer;
  std::size_t votes = 0;
};

// Asking everybody about every input would cost too much, so there are three steps. The first three
// programs of a panel give a likely answer, which is enough to see that a program passes. Where one
// fails, the whole panel votes. Only for the input that is shown is the class asked. No two
// programs of the panel are copies of each other. One that crashes or hangs agrees with nobody.
//
// Threads may share one of these. The suite and the programs must outlive it.
class ClassAnswers {
 public:
  // It compiles the panel.
  ClassAnswers(compile::Resources& resources, const Suite& suite, const RightPrograms& right);

  // Whether the panel has three programs.
  bool can_answer() const;

  // Runs the first three in batches, where they allow that. Returns the likely answers that follow.
  std::vector<std::optional<std::string>> prefetch(const std::vector<std::string>& inputs);
  // The same for the whole panel, ahead of its votes on these inputs.
  void ask_panel_in_batches(const std::vector<std::string>& inputs);
  std::optional<std::string> likely_answer(const std::string& input);
  // Nothing if the panel scatters, which is taken to mean that the input is invalid.
  std::optional<std::string> agreed_answer(const std::string& input, Agreement wanted);
  // The ids of the programs that give this answer, in rising order. None if they are too few.
  std::vector<std::string> supporters(const std::string& input, const std::string& answer,
                                      Agreement wanted);

  // For an input without an agreed answer: the two parties, if the panel falls into two.
  std::optional<std::pair<Party, Party>> split_on(const std::string& input);

  // Whether each of the two passes where the other is the answer.
  bool are_alike(const std::string& input, const std::string& one, const std::string& other);

 private:
  struct Voter {
    std::string id;
    const RightProgram* source = nullptr;
    int cost = 1;  // of a run, against that of a compiled program
    std::once_flag built;
    std::optional<compile::Program> program;
    std::once_flag prompt_learnt;
    Prompt prompt;
  };

  void choose_panel();
  const std::optional<compile::Program>& program_of(Voter& voter);
  std::optional<std::string> output_of(const compile::Program& program, const std::string& input);
  const Prompt& prompt_of(Voter& voter);
  std::optional<std::string> ask(Voter& voter, const std::string& input);
  void ask_in_batches(Voter& voter, const std::vector<std::string>& inputs);
  std::size_t add_vote(Voter& voter, const std::string& input, std::vector<Party>& parties);
  std::optional<std::string> vote(const std::string& input, std::span<Voter* const> voters,
                                  std::size_t needed);
  std::optional<std::string> first_three_on(const std::string& input);

  compile::Resources& resources_;
  const Suite& suite_;
  const Problem& problem_;
  Case unjudged_;  // the problem's rules, but no output is checked
  AnswerForm form_;
  std::deque<Voter> voters_;
  std::vector<Voter*> panel_;
  Memo answers_;  // by voter and input
  Memo alike_;    // what the checker said
};

}  // namespace gauntlet::explain
