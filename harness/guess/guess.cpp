#include "guess/guess.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>

#include "description/cursor.hpp"
#include "description/description.hpp"
#include "guess/unstated.hpp"
#include "guess/words.hpp"
#include "guess/writer.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

using description::Description;
using description::without_layout;

constexpr std::string_view kMark = "Worked out from";

bool is_plain_text(std::string_view input) {
  return std::ranges::all_of(input, [](char c) { return is_space(c) || (c > ' ' && c <= '~'); });
}

bool has_open_list(const std::vector<Part>& parts) {
  return std::ranges::any_of(parts, [](const Part& part) {
    return part.is_repeat() ? has_open_list(part.body) : part.extent == Extent::open;
  });
}

// The inputs cut into lines in one way, and their outline.
struct Reading {
  std::vector<Sample> samples;
  std::optional<Outline> outline;

  Reading(const Tokens& inputs, Breaks breaks) {
    samples.reserve(inputs.size());
    for (const std::string_view input : inputs) samples.emplace_back(input, breaks);
    outline = find_outline(samples, breaks);
  }

  // Whether it fails, or has lists that may only make up for careless line breaks.
  bool is_doubtful() const { return !outline || has_open_list(outline->parts); }
  bool has_blank_lines() const { return std::ranges::any_of(samples, &Sample::has_blank_line); }
  bool explains_line_counts() const {
    const auto is_like_first = [&](const Sample& sample) {
      return sample.end() == samples[0].end();
    };
    const auto is_explained_repeat = [](const Part& part) {
      return part.is_repeat() && part.extent != Extent::open;
    };
    return outline && (std::ranges::any_of(outline->parts, is_explained_repeat) ||
                       std::ranges::all_of(samples, is_like_first));
  }
};

// The line breaks count for as much as the inputs allow.
std::string write_from(const Tokens& inputs, Fit fit) {
  Reading best(inputs, Breaks::all);
  const auto consider = [&](Breaks breaks) {
    Reading other(inputs, breaks);
    if (other.outline && (!best.outline || !other.is_doubtful())) best = std::move(other);
  };
  if (best.is_doubtful() && best.has_blank_lines()) consider(Breaks::not_blank_lines);
  if (best.is_doubtful() && !best.explains_line_counts()) consider(Breaks::none);
  if (!best.outline) throw Unclear{"no pattern of lines and counts fits them all"};
  return write_description(*best.outline, best.samples.back(), fit);
}

// Adds the strictest rule for white space that all inputs keep.
std::string with_spacing(const std::string& text, const Tokens& inputs) {
  for (const char* spacing : {"", "no final newline\n", "spacing loose\n", "spacing free\n"}) {
    const Description description(spacing + text);
    const auto has_fault = [&](std::string_view input) {
      return description.find_fault(input, {}).has_value();
    };
    if (std::ranges::none_of(inputs, has_fault)) return spacing + text;
  }
  throw Unclear{"their values are not written in one way"};
}

bool makes_new_inputs(const Description& description, const Tokens& inputs) {
  constexpr std::uint64_t kSeeds = 60;
  constexpr std::size_t kLongestToCompare = 4096;
  std::set<std::string> given;
  for (const std::string_view input : inputs) {
    if (input.size() <= kLongestToCompare) given.insert(without_layout(input));
  }
  int failures = 0;
  for (std::uint64_t seed = 0; seed < kSeeds && failures < 3; ++seed) {
    try {
      const std::string input = description.generate({"sizes=1..8"}, {}, seed);
      if (!given.contains(without_layout(input))) return true;
    } catch (const InputError&) {
      ++failures;
    }
  }
  return false;
}

// For inputs with letters that all have the same few lines.
std::string write_as_text(const Tokens& inputs) {
  constexpr std::size_t kMostLines = 4;
  std::vector<std::vector<std::string>> lines;
  for (const std::string_view input : inputs) lines.push_back(split_lines(input));
  const std::size_t count = lines.front().size();
  if (count > kMostLines ||
      std::ranges::any_of(lines, [&](const auto& some) { return some.size() != count; })) {
    throw Unclear{"their numbers of lines differ"};
  }
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    Tokens column;
    for (const std::vector<std::string>& some : lines) column.emplace_back(some[i]);
    const auto has_letter = [](std::string_view line) {
      return std::ranges::any_of(line, [](char c) { return std::isalpha(c) != 0; });
    };
    if (std::ranges::none_of(column, has_letter)) throw Unclear{"a line holds no text"};
    const auto [shortest, longest] = std::ranges::minmax(lengths_of(column));
    text +=
        fmt::format("line{}: text {}..{} of {}\n", i + 1, shortest, longest, alphabet_of(column));
  }
  return text;
}

std::string describe_inputs(Tokens inputs, const std::function<std::string(const Tokens&)>& write) {
  std::ranges::sort(inputs, {}, [](std::string_view text) { return std::pair(text.size(), text); });
  inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
  if (inputs.size() < 2) throw Unclear{"it takes at least two different inputs"};
  if (!std::ranges::all_of(inputs, is_plain_text)) throw Unclear{"they are not all ASCII text"};
  const std::string text = with_spacing(write(inputs), inputs);
  if (!makes_new_inputs(Description(text), inputs)) {
    throw Unclear{"no other input was found that keeps to what they have in common"};
  }
  return fmt::format("# {} {}. Check it, and then remove this line.\n{}", kMark,
                     plural(inputs.size(), "input"), text);
}

Guess guess_with(Tokens inputs, const std::function<std::string(const Tokens&)>& write) {
  const std::string start = "its cases show no structure that a description can state: ";
  try {
    return {.description = describe_inputs(std::move(inputs), write)};
  } catch (const Unclear& unclear) {
    return {.obstacle = start + unclear.reason};
  } catch (const InputError& beyond_limits) {
    return {.obstacle = start + beyond_limits.diagnostics().front().cause};
  }
}

}  // namespace

Guess guess_description(std::vector<std::string_view> inputs) {
  return guess_with(std::move(inputs),
                    [](const Tokens& all) { return write_from(all, Fit::close); });
}

std::string guess_wide_description(std::vector<std::string_view> inputs) {
  const Guess wide =
      guess_with(inputs, [](const Tokens& all) { return write_from(all, Fit::wide); });
  return wide.description.empty() ? guess_with(std::move(inputs), write_as_text).description
                                  : wide.description;
}

bool is_guessed(std::string_view description) {
  return std::ranges::any_of(split_lines(description), [](const std::string& line) {
    return line.find(kMark, line.find('#')) != std::string::npos;
  });
}

std::string with_warning(std::string description, const std::vector<std::string>& secrets) {
  if (secrets.empty()) return description;
  description.insert(description.find('\n') + 1,
                     fmt::format("# Only hidden cases have these words and numbers: {}\n"
                                 "# Once the first line is removed, students may see them in "
                                 "counterexamples.\n",
                                 join(secrets, " ")));
  return description;
}

}  // namespace gauntlet::guess
