// The single steps of a search: make an input, check it, answer it, try a program on it.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "explain/class_answers.hpp"
#include "explain/memo.hpp"
#include "explain/schedule.hpp"
#include "judge/cases/case_maker.hpp"
#include "model/result.hpp"

namespace gauntlet::explain {

// What a program did on one input.
struct Trial {
  std::string input;
  std::string expected;
  std::string actual;
  CaseResult result;
  const Case* rules = nullptr;  // where the input is that of a case; else the defaults apply

  bool failed() const { return result.verdict != Verdict::AC; }
};

// Whether both have the same verdict and, for a crash, the same cause.
bool ends_alike(const Trial& one, const Trial& other);

// Whether inputs need answers from the reference. They do not where a checker talks to the
// submission: that checker gets an empty answer, as it does for the cases.
bool needs_reference(const Problem& problem);

// Whether a program passes the case just by printing one answer and ending well.
bool wants_only_an_answer(const Case& test);

// The start of that answer.
std::string answer_of(const Case& test, std::size_t most_bytes);

// Makes inputs and answers for one problem, remembers them, and tries programs on them. Make one
// for a problem, and share it between programs and threads. Each of the problem's programs is
// compiled when it is first needed.
class Trials {
 public:
  // Says whether an input may be used. It is given only where the problem's description is a guess.
  using Screen = std::function<bool(const std::string& input)>;

  // If `of_class` is given, it stands in for the reference. It must outlive this.
  Trials(compile::Resources& resources, Problem problem, Screen screen = {},
         ClassAnswers* of_class = nullptr);

  compile::Resources& resources() const { return resources_; }
  const Problem& problem() const { return problem_; }
  const std::vector<Recipe>& recipes() const { return recipes_; }
  const std::optional<description::Description>& description() const {
    return maker_.description();
  }

  bool uses_guess() const { return problem_.input_is_guessed; }
  bool uses_class() const { return class_answers_ != nullptr; }
  ClassAnswers* class_answers() const { return class_answers_; }
  bool has_answers() const {
    return uses_class() || !needs_reference(problem_) || !problem_.reference.empty();
  }
  bool allows(const std::string& input) const { return !screen_ || screen_(input); }

  // Compiles the reference and the generators that the recipes name.
  void prepare();
  // Makes as many of these inputs and their answers as a single start of each program allows.
  // It reports no faults: `generate` and `run` meet them again.
  void prefetch(const std::vector<Recipe>& recipes);
  // The different inputs that `prefetch` has made of these recipes.
  std::vector<std::string> prefetched_inputs(const std::vector<Recipe>& recipes);
  // Tells for each of these prefetched inputs whether the program passes it in a shared runtime.
  std::vector<bool> quick_passes(const compile::Program& program,
                                 const std::vector<Recipe>& recipes);

  // A guess can be wrong, so its input is left out unless the screen, the validator and the
  // reference all take it. So is any input on which the class scatters.
  std::optional<std::string> generate(const Recipe& recipe);
  // The same, but it need not have an answer.
  std::optional<std::string> make_input(const Recipe& recipe);
  // Why the input is invalid; nothing if it is valid or there is no validator.
  std::optional<std::string> find_fault(const std::string& input, const Bounds& bounds);
  Trial run(const compile::Program& program, const std::string& input);
  // Runs the program on the input, the answer and the rules of `like`.
  Trial rerun(const compile::Program& program, const Trial& like);

  // These three are for recipes and inputs that the teacher never asked for. The generator and the
  // reference may fail or hang on those, so they get little time, and a failure returns nothing.
  std::optional<std::string> try_generate(const Recipe& recipe);
  std::optional<std::string> try_solve(const std::string& input);
  std::optional<Trial> try_run(const compile::Program& program, const std::string& input,
                               Agreement wanted = Agreement::clear_majority);

  // What the problem's shrinker prints, and what its picture program or its description draws.
  std::vector<std::string> shrinker_steps(const std::string& input, const Bounds& bounds);
  std::string picture(const std::string& input);

 private:
  compile::Program built(const fs::path& path);
  std::string run_filter(const std::string& role, const fs::path& path,
                         const std::vector<std::string>& arguments, const std::string& input);
  std::optional<std::string> run_briefly(exec::Command command,
                                         const std::string& output_file = "");
  std::optional<std::string> screened_input(const Recipe& recipe);
  void prefetch_answers(const std::vector<Recipe>& recipes);
  void prefetch_inputs(const std::string& generator, const std::vector<Recipe>& recipes);

  compile::Resources& resources_;
  Problem problem_;
  std::vector<Recipe> recipes_;
  judge::CaseMaker maker_;
  Screen screen_;
  ClassAnswers* class_answers_;
  // Scheduled inputs are the same for all programs, so making them is charged to none. But large
  // ones do not stay in memory, and are made again and again.
  std::atomic<double> seconds_for_inputs_ = 30;
  Memo inputs_;         // by the text of their recipe
  Memo usable_;         // of guessed inputs; empty for one that is left out
  Memo shared_passes_;  // by program and input
  Memo answers_;        // by their input
};

}  // namespace gauntlet::explain
