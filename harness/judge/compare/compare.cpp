// Most output is right to the byte, so the bytes are compared first, which is as fast as memcmp.
// The comparison mode takes over at the start of the first line that differs.
#include "judge/compare/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "judge/compare/modes.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Divergence {
  std::uint64_t line_start = 0;   // of the first line that differs
  std::uint64_t chunk_start = 0;  // of the last piece of output that was read
  std::string_view chunk;         // empty if the output had ended
  std::uint64_t offset = 0;       // of the first byte that differs
};

// Nothing if the two are identical.
std::optional<Divergence> find_divergence(ByteSource& output, const Rereadable& answer,
                                          std::span<char> buffer) {
  char expected[65536];
  for (Divergence found;; found.chunk_start += found.chunk.size()) {
    const std::size_t size = output.read(buffer.first(std::min(buffer.size(), sizeof expected)));
    const std::size_t available =
        answer.read_at(found.chunk_start, {expected, std::max<std::size_t>(size, 1)});
    if (size == 0 && available == 0) return std::nullopt;
    found.chunk = {buffer.data(), size};
    const bool same = size == available && std::memcmp(buffer.data(), expected, size) == 0;
    std::size_t shared = size;
    if (!same) {
      shared = std::mismatch(expected, expected + std::min(size, available), buffer.data()).first -
               expected;
    }
    if (const void* line_feed = ::memrchr(expected, '\n', shared)) {
      found.line_start = found.chunk_start + (static_cast<const char*>(line_feed) - expected) + 1;
    }
    found.offset = found.chunk_start + shared;
    if (!same) return found;
  }
}

// The output from the line that differs. What was read already is the same as the answer.
class ResumedOutput final : public ByteSource {
 public:
  ResumedOutput(ByteSource& output, const Rereadable& answer, const Divergence& at)
      : shared_(answer, at.line_start, at.chunk_start),
        chunk_(at.chunk.substr(std::max(at.line_start, at.chunk_start) - at.chunk_start)),
        rest_(at.chunk.empty() ? nullptr : &output) {}

  std::size_t read(std::span<char> buffer) override {
    if (const std::size_t size = shared_.read(buffer)) return size;
    if (const std::size_t size = chunk_.read(buffer)) return size;
    return rest_ != nullptr ? rest_->read(buffer) : 0;
  }

 private:
  SliceSource shared_;
  TextSource chunk_;
  ByteSource* rest_;
};

// Returns the size of the answer's byte order mark, and passes the output's if both have one.
std::size_t pass_byte_order_marks(Cursor& output, const Rereadable& answer) {
  char start[kByteOrderMark.size()];
  if (std::string_view(start, answer.read_at(0, start)) != kByteOrderMark) return 0;
  if (output.ahead().starts_with(kByteOrderMark)) output.advance(kByteOrderMark.size());
  return kByteOrderMark.size();
}

// In data, the bytes that look like white space are values.
bool is_data(const Rereadable& answer) {
  char start[4096];
  return std::memchr(start, 0, answer.read_at(0, start)) != nullptr;
}

Mismatch place_finding(Finding finding, std::int64_t lines_before) {
  finding.difference.line += lines_before;
  std::string place = fmt::format("line {}", finding.difference.line);
  if (finding.column > 1) place += fmt::format(", column {}", finding.column);
  return {std::move(finding.difference), place + ": " + finding.what};
}

std::optional<std::string> line_around(std::string_view text, std::size_t offset) {
  constexpr std::size_t kReach = 100;
  if (offset >= text.size()) return std::nullopt;
  const std::size_t start = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::size_t from = offset - std::min(offset - start, kReach);
  const std::string_view rest = text.substr(from);
  return (from > start ? "…" : "") +
         excerpt(rest.substr(0, rest.find_first_of("\r\n")), 2 * kReach);
}

}  // namespace

Finding finding_at(std::string_view output, std::size_t in_output, std::string_view answer,
                   std::size_t in_answer, std::string what) {
  return {.difference = {1 + std::ranges::count(output.substr(0, in_output), '\n'),
                         line_around(answer, in_answer), line_around(output, in_output)},
          .what = std::move(what)};
}

std::optional<Mismatch> compare(ByteSource& output, const Content& answer,
                                const Comparison& rules) {
  if (rules.mode == CompareMode::unordered && rules.has_tolerance()) {
    throw InputError("", "lines in any order cannot be compared with a tolerance",
                     "Use another mode, or a checker.");
  }
  if (rules.mode == CompareMode::vpl) return compare_as_vpl(read_all(output), answer.read());
  if (allows_prompts(rules.mode)) {
    const auto mode = rules.mode == CompareMode::ending ? compare_ending : compare_numbers;
    auto finding = mode(read_all(output), answer.read(), rules);
    return finding ? std::optional(place_finding(std::move(*finding), 0)) : std::nullopt;
  }
  const Rereadable expected(answer);
  char buffer[65536];
  const auto divergence = find_divergence(output, expected, buffer);
  if (!divergence) return std::nullopt;
  if (rules.mode != CompareMode::tokens && rules.mode != CompareMode::unordered &&
      is_data(expected)) {
    return Mismatch{.message = fmt::format("byte {}: the data is not as in the answer",
                                           divergence->offset + 1)};
  }

  ResumedOutput resumed(output, expected, *divergence);
  Cursor actual(resumed);
  std::uint64_t start = divergence->line_start;
  if (start == 0) start = pass_byte_order_marks(actual, expected);

  std::optional<Finding> finding;
  if (rules.mode == CompareMode::unordered) {
    finding = compare_unordered(actual, expected, start, rules);
  } else {
    SliceSource rest(expected, start);
    Cursor wanted(rest);
    finding = compare_in_order(actual, wanted, rules);
  }
  if (!finding) return std::nullopt;
  return place_finding(std::move(*finding), expected.count_line_feeds(divergence->line_start));
}

}  // namespace gauntlet::judge
