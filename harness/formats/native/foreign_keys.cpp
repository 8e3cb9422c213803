#include "formats/native/foreign_keys.hpp"

#include <fmt/core.h>

#include "support/encoding/unicode.hpp"

namespace gauntlet::formats {
namespace {

struct ForeignKeys {
  const char* ours;
  const char* theirs;  // without capitals, and without anything between their words
  const char* advice = "";
};

// The first row whose key the map allows is used.
constexpr ForeignKeys kForeignKeys[] = {
    {"expect", "output out stdout expected expectedoutput expectedstdout outputs prints",
     "It takes the text itself; 'answer' takes a file."},
    {"answer", "outputfile answerfile expectedfile stdoutfile ans"},
    {"text", "stdin in inputs inputtext", "It takes the input itself; 'input' takes a file."},
    {"input", "inputfile stdinfile"},
    {"args", "arguments argv programarguments arg parameters params"},
    {"exit", "rc exitcode exitstatus returncode return status expectedexitcode code"},
    {"stderr", "err error errors expectederror expectedstderr"},
    {"writes", "outputfiles outfile creates"},
    {"files", "inputfiles data resources supportfiles"},
    {"hint", "failmessage message feedback"},
    {"compare", "comparison comparisonmethod comparator"},
    {"limits", "timeout timelimit time memory memorylimit",
     "Write 'limits: {time: 2, memory: 256}', in seconds and MiB."},
    {"points", "score maxscore maxpoints weight marks grade"},
    {"weight", "points score maxscore marks gradereduction",
     "It is the case's share of a group with 'scoring: sum'."},
    {"submit", "submission submissionfiles filename requiredfiles studentfiles"},
    {"provide", "driver include provided harness extrafiles"},
    {"build",
     "flags cflags cxxflags ldflags compile compiler compileflags make makefile classpath setup "
     "setupcommand",
     "Write 'build: {flags: -Wall}' or 'build: {make: TARGET}'."},
    {"run", "command cmd setup setupcommand pre",
     "It is a shell line, in which {program} starts the program."},
    {"reference", "solution modelsolution"},
    {"starter", "template skeleton"},
    {"memcheck", "valgrind leaks"},
    {"forbid", "banned forbidden disallow ban"},
    {"require", "required"},
    {"cases", "testcases checks steps"},
    {"groups", "tests cases testcases checks subtasks",
     "Each group has a 'name', 'points', and its 'cases' or 'tests'."},
    {"reveal", "visibility visible hidden"},
    {"matches", "regex regexp pattern match"},
    {"contains", "included includes substring"},
    {"equals", "exact text"},
};

}  // namespace

std::string remedy_for_key(const std::string& key, const std::vector<std::string>& keys) {
  const std::string word = fold_to_letters(key);
  for (const ForeignKeys& row : kForeignKeys) {
    if (!has(keys, row.ours) || !has(split_words(row.theirs), word)) continue;
    return std::string(trim(fmt::format("Did you mean '{}'? {}", row.ours, row.advice)));
  }
  return suggest(key, keys);
}

void refuse_foreign_mode(const Setting& compare) {
  const Setting* const mode = compare.is_map() ? compare.find("mode") : &compare;
  if (mode == nullptr || !mode->is_scalar()) return;
  const std::string word = fold_to_letters(mode->text());
  for (const ForeignKeys& row : kForeignKeys) {
    const std::string_view ours = row.ours;
    if (ours != "contains" && ours != "matches") continue;
    if (word != ours && !has(split_words(row.theirs), word)) continue;
    mode->fail(fmt::format("'{}' is not a mode", word),
               fmt::format("Write 'expect: {{{}: …}}' in the case.", ours));
  }
}

}  // namespace gauntlet::formats
