#include "explain/unset_variables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explain/deadline.hpp"
#include "source/code.hpp"
#include "source/keywords.hpp"

namespace gauntlet::explain {
namespace {

// GAUNTLET_FILL has a letter for each variable: 0 for zeros, or else the byte to fill it with.
// Repeated, an A is a large int, a float of about 12 and a letter.
constexpr char kJunk = 'A';
constexpr const char* kFiller =
    "extern char* gauntlet_getenv(const char*) __asm__(\"getenv\"); "
    "__attribute__((noinline, unused)) "
    "static void* gauntlet_fill(int id, void* place, __SIZE_TYPE__ size) { "
    "char byte = gauntlet_getenv(\"GAUNTLET_FILL\")[id]; "
    "return place && size < (1 << 26) ? __builtin_memset(place, byte == '0' ? 0 : byte, size) : "
    "place; } "
    "__attribute__((unused)) static void* gauntlet_malloc(int id, __SIZE_TYPE__ size) { "
    "return gauntlet_fill(id, __builtin_malloc(size), size); } ";

constexpr std::string_view kPlainTypes =
    " bool char short int long unsigned signed float double size_t int32_t int64_t uint32_t "
    "uint64_t ll LL ";

class Fillings {
 public:
  Fillings(const std::string& file, const std::string& text, source::Family family,
           std::vector<FilledVariable>& filled)
      : file_(file),
        code_(text, source::Syntax::c),
        is_c_(family == source::Family::c),
        filled_(filled) {}

  std::string edited() {
    std::vector<bool> in_function = {false};
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_[i].in_directive) continue;
      if (code_[i].text == "{") {
        in_function.push_back(code_.is_any(i - 1, {")", "else", "do", "const", "try"}) ||
                              (in_function.back() && code_.is_any(i - 1, {";", "{", "}", ":"})));
      }
      if (code_[i].text == "}" && in_function.size() > 1) in_function.pop_back();
      if (!in_function.back()) continue;
      if (code_.is_any(i - 1, {";", "{", "}"}) || code_.reads(i - 2, {"for", "("})) {
        follow_declaration(i);
      }
      if (code_.reads(i, {"malloc", "("}) && code_[i - 1].text != "::") {
        code_.replace(i, i + 1, fmt::format("gauntlet_malloc({}, ", add(i, "", true)));
      }
    }
    // It goes after the headers, so that those which are precompiled still serve.
    const auto first = std::ranges::find_if(code_, [](const source::Token& token) {
      return !token.in_directive && token.compiled == source::Compiled::always;
    });
    std::string text = code_.edited();
    return code_.is_edited() && first != code_.end() ? text.insert(first->offset, kFiller) : text;
  }

 private:
  std::size_t add(std::size_t index, std::string_view name, bool has_parts) {
    filled_.push_back(
        {std::string(name), file_, static_cast<std::size_t>(code_[index].line), has_parts});
    return filled_.size() - 1;
  }

  // The index of the comma or semicolon that ends the declarator or expression at `i`.
  std::size_t end_of_part(std::size_t i) const {
    for (; i < code_.size() && !code_.is_any(i, {",", ";", ")", "}"}); ++i) {
      if (code_.is_any(i, {"(", "[", "{"})) i = code_.closing(i);
    }
    return i;
  }

  // A filling is one more declarator, which also fits into the head of a loop.
  void follow_declaration(std::size_t start) {
    const bool is_struct = is_c_ && code_[start].text == "struct";
    std::size_t i = is_struct ? start + 2 : start;
    while (!is_struct && source::is_listed(code_[i].text, kPlainTypes)) ++i;
    for (bool goes_on = i > start; goes_on; goes_on = code_[i++].text == ",") {
      const std::size_t first = i;
      while (code_[i].text == "*") ++i;
      const std::size_t name = i++;
      if (code_[name].kind != source::Token::Kind::word) return;
      while (code_[i].text == "[") i = code_.closing(i) + 1;
      const bool has_parts = i > name + 1 || (is_struct && name == first);
      if (code_.is_any(i, {",", ";"}) && !is_set_first(name, i, has_parts)) {
        const std::string_view text = code_[name].text;
        code_.replace(
            i, fmt::format(", *gauntlet_{0} __attribute__((unused)) = (__typeof__(gauntlet_{0}))"
                           "gauntlet_fill({0}, &{1}, sizeof {1}){2}",
                           add(name, text, has_parts), text, code_[i].text));
      }
      i = end_of_part(i);
    }
  }

  // Whether the variable is never used, or its first use plainly sets it. Most are like that, and
  // a program without any others needs no second build.
  bool is_set_first(std::size_t name, std::size_t from, bool has_parts) const {
    const auto is_use = [&](std::size_t i) {
      return code_[i].text == code_[name].text && !code_.is_any(i - 1, {".", "->"});
    };
    std::size_t use = from;
    int depth = 0;
    for (; use < code_.size() && depth >= 0 && !is_use(use); ++use) {
      depth += static_cast<int>(code_[use].text == "{") - static_cast<int>(code_[use].text == "}");
    }
    if (depth < 0 || use == code_.size()) return true;
    // An array may be read only in part. That is worth a build in C, where builds are quick.
    if (code_.is_any(use - 1, {"&", ">>"})) return !has_parts || !is_c_;
    const bool is_always_reached =
        code_.reads(use - 2, {"for", "("}) || (depth == 0 && code_.is_any(use - 1, {";", "}"}));
    if (!is_always_reached || code_[use + 1].text != "=") return false;
    for (std::size_t i = use + 1, end = end_of_part(i); i < end; ++i) {
      if (is_use(i)) return false;
    }
    return true;
  }

  const std::string& file_;
  source::Code code_;
  bool is_c_;
  std::vector<FilledVariable>& filled_;
};

// The index of a variable whose filling alone changes what the program does on this input.
std::optional<std::size_t> find_telling_variable(Trials& trials, const compile::Program& program,
                                                 const Trial& failure, std::size_t count) {
  // The variables from `first` up to `end` get junk, and the others zeros.
  const auto outcome = [&](std::size_t first, std::size_t end) {
    compile::Program filled = program;
    filled.environment.push_back(
        "GAUNTLET_FILL=" + std::string(count, '0').replace(first, end - first, end - first, kJunk));
    const auto run = run_unjudged(trials, filled, failure, failure.input);
    return run ? fmt::format("{} {}", run->facts.code, run->output) : "";
  };
  const std::string with_zeros = outcome(0, 0);
  if (with_zeros.empty() || outcome(0, count) == with_zeros) return std::nullopt;
  std::size_t first = 0;
  for (std::size_t end = count; end - first > 1;) {
    const std::size_t middle = (first + end) / 2;
    (outcome(first, middle) != with_zeros ? end : first) = middle;
  }
  // A program that varies by itself does not give each outcome twice.
  const std::string with_junk = outcome(first, first + 1);
  const bool is_certain = with_junk != with_zeros && outcome(0, 0) == with_zeros &&
                          outcome(first, first + 1) == with_junk && outcome(0, 0) == with_zeros;
  return is_certain ? std::optional(first) : std::nullopt;
}

}  // namespace

std::string with_fillings(const std::string& file, const std::string& text, source::Family family,
                          std::vector<FilledVariable>& filled) {
  return Fillings(file, text, family, filled).edited();
}

std::string find_unset_variable(Trials& trials, const Suspect& suspect,
                                std::span<const Trial> failures) {
  const source::Family family = family_of(trials, suspect);
  const Deadline deadline(1);
  if (!source::is_c_or_cpp(family) || deadline.passed()) return "";
  source::Sources sources = suspect.sources;
  std::vector<FilledVariable> filled;
  for (auto& [file, text] : sources.files) {
    if (source::is_c_family_file(file) && !source::is_c_header(file)) {
      text = with_fillings(file, text, family, filled);
    }
  }
  if (filled.empty()) return "";
  const std::optional<compile::Program> program = build_like(trials, suspect, sources).program;
  for (const Trial& failure : program ? failures : failures.first(0)) {
    const auto index = find_telling_variable(trials, *program, failure, filled.size());
    if (!index && deadline.passed()) break;
    if (!index) continue;
    const FilledVariable& variable = filled[*index];
    const std::string line = describe_line(suspect.sources, variable.file, variable.line);
    if (variable.name.empty()) {
      return fmt::format(
          "A part of the memory from `malloc` at {} is used before it is given a value.", line);
    }
    return fmt::format("{} `{}` is used before it is given a value. It is declared at {}.",
                       variable.has_parts ? "A part of" : "The variable", variable.name, line);
  }
  return "";
}

}  // namespace gauntlet::explain
