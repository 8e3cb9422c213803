// Tells a student why a submission failed: a small input that breaks it, the likely mistake, and
// the line to change.
#pragma once

#include <functional>
#include <mutex>

#include "explain/class_answers.hpp"
#include "explain/diagnose.hpp"
#include "explain/guessed_inputs.hpp"
#include "explain/stored_explanations.hpp"
#include "repair/repair.hpp"

namespace gauntlet::explain {

struct ExplainOptions {
  double seconds = 10;  // of processor time for each program, beyond two time limits
  bool fixes = true;
  bool rerun = false;  // Stored explanations are ignored.
};

// Whether `Explainer::explain` has anything to look for.
bool can_explain(const Result& result);

// Make one for a problem and share it between students and threads: they then share its inputs,
// its answers and the outputs of its known wrong solutions. `suite` must outlive it.
class Explainer {
 public:
  // Compiles nothing yet.
  Explainer(compile::Resources& resources, const Suite& suite, ExplainOptions options = {});

  // Tells it of one program of the class. All must be told before any other member is called.
  void meet(const source::Sources& sources, const Result& result);

  // Sets the `counterexample`, `diagnosis`, `fix` and `suspect` of a failure, where it finds them,
  // and leaves other results alone. `sources` are those that were judged. It never changes the
  // grade, never shows a hidden case, and turns any fault into a line of `notes`. What it finds is
  // stored, so that a second call runs nothing and says the same.
  void explain(const source::Sources& sources, Result& result);
  // Looks for an input that breaks a program with full marks. This is stored too.
  std::optional<Counterexample> challenge(const source::Sources& sources);
  // Tells the teacher where the challenge cannot say who is wrong: of an input on which the right
  // programs fall into two parties, or that they scatter on most inputs. Empty if neither holds.
  std::string describe_split();

  // The inputs to search among. They are those of the whole problem, also where only some cases
  // were chosen. The first call may have to work a description out.
  const Searchable& searchable();
  // Whether the class gives the answers, for lack of a reference.
  bool needs_class() const;
  // Whether other right programs could lead to other explanations.
  bool depends_on_class() const { return options_.fixes || needs_class(); }

 private:
  const Problem& whole_problem();
  ClassAnswers* class_answers();
  std::string fingerprint();
  Key key_for_problem();
  Key key_for(const compile::Build& build);
  Explanation recall_or(const Key& key, const std::function<Explanation()>& make);
  const std::set<std::string>& hidden_inputs();
  SearchOutcome search_briefly(const compile::Program& program, Verdict verdict);
  Explanation diagnose_failed_cases(const Suspect& suspect, const Result& result);
  Explanation investigate(const Suspect& suspect, const Result& result);
  repair::Finding look_for_fix(const source::Sources& sources, Result result,
                               const Explanation& so_far, double seconds);
  Explanation work_out(const source::Sources& sources, const compile::Build& build, Result& result);

  compile::Resources& resources_;
  const Suite& suite_;
  ExplainOptions options_;
  RightPrograms right_;
  std::once_flag whole_built_;
  Suite whole_;  // where `suite_` is a selection
  std::once_flag class_met_;
  std::unique_ptr<ClassAnswers> class_answers_;
  std::once_flag searchable_made_;
  Searchable searchable_;
  std::unique_ptr<Diagnoser> diagnoser_;
  std::once_flag hidden_read_;
  std::set<std::string> hidden_;  // the hashes of the hidden inputs
  std::once_flag materials_made_;
  std::vector<repair::FreshInput> fresh_;
  std::vector<repair::Donor> donors_;
  Memo basis_;
};

}  // namespace gauntlet::explain
