#include "repair/syntax_edits.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "repair/oddities.hpp"
#include "repair/syntax_splices.hpp"

namespace gauntlet::repair {
namespace {

constexpr std::size_t kLargestMendedFile = 32 << 10;
constexpr std::size_t kMostWeighedSplices = 400;
constexpr std::size_t kMostSyntaxEdits = 8;

// A linker's error has no place, and no severity.
compile::Message first_error_of(const compile::Build& failed) {
  for (const compile::Message& message : failed.messages) {
    if (message.severity == compile::Severity::error && message.place.line > 0) return message;
  }
  for (const compile::Message& message : failed.messages) {
    if (message.says_any({"undefined reference"})) return {.text = message.text};
  }
  return {};
}

// The student's file that the error is in. It may have been compiled under another name.
std::string file_of_error(const source::Sources& sources, const compile::Message& error) {
  for (const auto& file : sources.files) {
    if (fs::path(file.first).filename() == fs::path(error.place.file).filename()) return file.first;
  }
  return sources.files.size() == 1 ? sources.files.begin()->first : sources.main;
}

int weight_of_oddities(const source::Sources& sources, source::Syntax syntax) {
  int weight = 0;
  for (const auto& file : sources.files) weight += oddities_of(file.second, syntax).weight;
  return weight;
}

}  // namespace

std::vector<source::Sources> syntax_edits(const source::Sources& sources, source::Syntax syntax,
                                          const compile::Build& failed) {
  const compile::Message error = first_error_of(failed);
  const auto file = sources.files.find(file_of_error(sources, error));
  if (error.text.empty() || file == sources.files.end()) return {};
  const std::string& text = file->second;
  if (text.size() > kLargestMendedFile) return {};

  std::vector<SyntaxSplice> splices = syntax_splices(text, syntax, error);
  std::ranges::stable_sort(splices, {}, &SyntaxSplice::cost);
  splices.resize(std::min(splices.size(), kMostWeighedSplices));
  // Indentation is too loose to tell anything, except where a brace belongs.
  const bool lacks_brace = oddities_of(text, syntax).open_braces != 0;
  const auto weigh = [&](const std::string& edited) {
    const Oddities found = oddities_of(edited, syntax);
    return found.weight + (lacks_brace ? found.uneven_lines / 2.0 : 0);
  };
  for (SyntaxSplice& one : splices) one.cost += weigh(source::edited(text, {one.splice}));
  std::ranges::stable_sort(splices, {}, &SyntaxSplice::cost);

  // An edit that makes the source odder than it was is not worth a compile.
  const double most_cost = weigh(text) + 2.5;
  std::vector<source::Sources> edits;
  std::set<std::string> seen = {text};
  for (const SyntaxSplice& one : splices) {
    if (edits.size() == kMostSyntaxEdits || one.cost > most_cost) break;
    const auto [edited, is_new] = seen.insert(source::edited(text, {one.splice}));
    if (is_new) edits.emplace_back(sources).files[file->first] = *edited;
  }
  return edits;
}

std::optional<source::Sources> make_compile(
    const std::function<compile::Build(const source::Sources&)>& compile,
    const source::Sources& sources, source::Syntax syntax, int most_edits,
    const std::function<bool()>& has_time) {
  source::Sources current = sources;
  compile::Build failed = compile(current);
  if (failed.program) return current;

  for (int made = 0; made < most_edits; ++made) {
    const compile::Place stopped = first_error_of(failed).place;
    const int weight = weight_of_oddities(current, syntax);
    std::optional<source::Sources> better;
    for (source::Sources& edited : syntax_edits(current, syntax, failed)) {
      if (!has_time()) return std::nullopt;
      compile::Build build = compile(edited);
      if (build.program) return std::move(edited);
      // One more edit is tried after a promising one, because it may be enough alone.
      if (better) break;
      // Python reports brackets and quotes first, wherever they are, and a linker comes last.
      const compile::Place reached = first_error_of(build).place;
      const bool is_less_odd = weight_of_oddities(edited, syntax) < weight;
      const bool goes_on = reached.line > stopped.line || (stopped.line > 0 && reached.line == 0) ||
                           (is_less_odd && reached != stopped);
      if (!goes_on || made + 1 == most_edits) continue;
      better = std::move(edited);
      failed = std::move(build);
    }
    if (!better) break;
    current = std::move(*better);
  }
  return std::nullopt;
}

}  // namespace gauntlet::repair
