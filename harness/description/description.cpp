#include "description/description.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "description/bounds.hpp"
#include "description/fit.hpp"
#include "description/generator.hpp"
#include "description/picture.hpp"
#include "description/reader.hpp"
#include "description/shrinker.hpp"

namespace gauntlet::description {

std::string Fault::text() const {
  return fmt::format("line {}, column {}: {}", line, column, cause);
}

Description::Description(std::string_view text, const std::string& file, int first_line)
    : syntax_(std::make_shared<Syntax>(parse_syntax(text, file, first_line))) {}

void Description::check_bounds(const Bounds& bounds) const { check_call({}, bounds); }

void Description::check_call(const std::vector<std::string>& arguments,
                             const Bounds& bounds) const {
  refuse_empty_ranges(*syntax_, read_call(*syntax_, arguments, bounds));
}

std::string Description::generate(const std::vector<std::string>& arguments, const Bounds& bounds,
                                  std::uint64_t seed) const {
  constexpr std::size_t kLongestInput = std::size_t{1} << 30U;
  return generate_input(*syntax_, read_call(*syntax_, arguments, bounds), seed, kLongestInput);
}

std::optional<Fault> Description::find_fault(std::string_view input, const Bounds& bounds) const {
  const auto misfit = read_input(*syntax_, bind_bounds(*syntax_, bounds), input, nullptr);
  if (!misfit) return std::nullopt;
  const std::string_view before = input.substr(0, misfit->offset);
  return Fault{.line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
               .column = before.size() - (before.rfind('\n') + 1) + 1,
               .cause = misfit->cause};
}

std::string Description::shrink(const std::string& input, const Bounds& bounds,
                                const TryInput& attempt) const {
  return shrink_input(*syntax_, bounds, input, attempt);
}

std::string Description::respell(std::string_view input, const Bounds& bounds) const {
  const BoundValues values = bind_bounds(*syntax_, bounds);
  Round entries;
  if (read_input(*syntax_, values, input, &entries)) return "";
  return fit_input(*syntax_, values, entries, {}).value_or("");
}

std::string Description::picture(std::string_view input, const Bounds& bounds) const {
  constexpr std::size_t kLongestDrawnInput = 1 << 20;
  Round entries;
  if (input.size() > kLongestDrawnInput ||
      read_input(*syntax_, bind_bounds(*syntax_, bounds), input, &entries)) {
    return "";
  }
  return draw_entries(*syntax_, entries);
}

std::optional<Description> description_of(const Problem& problem) {
  if (problem.input.empty()) return std::nullopt;
  return Description(problem.input, problem.file, problem.input_line);
}

}  // namespace gauntlet::description
