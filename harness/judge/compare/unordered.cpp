// `unordered`. A line is a polynomial in a random x, and a file the product of (y - line) for a
// random y, modulo 2^61 - 1. Different multisets of lines give different polynomials, so they agree
// with a probability of at most their size over 2^61, whatever the program prints.

#include <random>
#include <unordered_map>
#include <vector>

#include "judge/compare/modes.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::uint64_t kPrime = (std::uint64_t{1} << 61) - 1;
constexpr std::size_t kBuckets = 4096;
constexpr std::size_t kMostRemembered = 16384;
constexpr std::size_t kShownBytes = 100;

std::uint64_t reduce(std::uint64_t value) { return value >= kPrime ? value - kPrime : value; }

std::uint64_t multiply(std::uint64_t left, std::uint64_t right) {
  const __uint128_t product = static_cast<__uint128_t>(left) * right;
  return reduce(static_cast<std::uint64_t>(product >> 61) +
                (static_cast<std::uint64_t>(product) & kPrime));
}

struct RandomPoint {
  std::uint64_t x;
  std::uint64_t y;
};

const RandomPoint& random_point() {
  static const RandomPoint point = [] {
    std::random_device device;
    std::uniform_int_distribution<std::uint64_t> pick(1, kPrime - 1);
    return RandomPoint{pick(device), pick(device)};
  }();
  return point;
}

struct HashedLine {
  std::uint64_t hash = 1;
  std::int64_t number = 1;
  std::string start;  // its tokens, one space apart
};

// Calls `use` with each line that is not blank.
template <typename Use>
void for_each_line(const Rereadable& bytes, std::uint64_t start, bool ignore_case, Use use) {
  const std::uint64_t x = random_point().x;
  HashedLine line;
  bool space_due = false;
  const auto add = [&](char c) {
    const auto byte = static_cast<unsigned char>(ignore_case ? fold_case(c) : c);
    line.hash = reduce(multiply(line.hash, x) + byte);
    if (line.start.size() <= kShownBytes) line.start += c;
  };
  const auto take = [&](char c) {
    if (is_line_end(c)) {
      if (!line.start.empty()) use(line);
      line.hash = 1;
      line.number += c == '\n' ? 1 : 0;
      line.start.clear();
    } else if (!is_space(c)) {
      if (space_due && !line.start.empty()) add(' ');
      add(c);
    }
    space_due = is_space(c);
  };
  SliceSource source(bytes, start);
  for_each_chunk(source, [&](std::string_view chunk) {
    for (const char c : chunk) take(c);
  });
  take('\n');
}

struct Fingerprint {
  std::uint64_t product = 1;
  std::size_t lines = 0;

  void add(const HashedLine& line) {
    product = multiply(product, reduce(random_point().y + kPrime - line.hash));
    ++lines;
  }
  bool operator==(const Fingerprint&) const = default;
};

struct UnorderedSide {
  const Rereadable& bytes;
  std::uint64_t start;
  bool ignore_case;

  template <typename Use>
  void each(Use use) const {
    for_each_line(bytes, start, ignore_case, use);
  }

  std::vector<Fingerprint> fingerprints(std::size_t buckets) const {
    std::vector<Fingerprint> prints(buckets);
    each([&](const HashedLine& line) { prints[line.hash & (buckets - 1)].add(line); });
    return prints;
  }
};

// Buckets that differ: as many as can be looked into line by line in bounded memory.
std::vector<bool> suspect_buckets(const UnorderedSide& output, const UnorderedSide& answer) {
  const std::vector<Fingerprint> actual = output.fingerprints(kBuckets);
  const std::vector<Fingerprint> expected = answer.fingerprints(kBuckets);
  std::vector<bool> suspect(kBuckets);
  std::size_t remembered = 0;
  for (std::size_t i = 0; i < kBuckets && remembered < kMostRemembered; ++i) {
    suspect[i] = actual[i] != expected[i];
    if (suspect[i]) remembered += expected[i].lines;
  }
  return suspect;
}

std::string quote_line(const std::string& line) { return '"' + printable_line(line) + '"'; }

Finding name_lines(const UnorderedSide& output, const UnorderedSide& answer,
                   const std::vector<bool>& suspect) {
  struct Tally {
    HashedLine first;
    std::int64_t unmatched = 0;
  };
  std::unordered_map<std::uint64_t, Tally> tallies;
  const auto is_suspect = [&](const HashedLine& line) {
    return suspect[line.hash & (suspect.size() - 1)];
  };
  answer.each([&](const HashedLine& line) {
    if (is_suspect(line)) ++tallies.try_emplace(line.hash, Tally{line}).first->second.unmatched;
  });

  Finding finding{.difference = {.line = 1}};
  auto& [number, missing, extra] = finding.difference;
  output.each([&, &difference = finding.difference](const HashedLine& line) {
    if (!difference.actual) difference.line = line.number + 1;
    if (!is_suspect(line)) return;
    const auto tally = tallies.find(line.hash);
    if ((tally != tallies.end() && --tally->second.unmatched >= 0) || difference.actual) return;
    difference = {.line = line.number, .actual = excerpt(line.start, kShownBytes)};
  });

  const HashedLine* earliest = nullptr;
  for (const auto& [hash, tally] : tallies) {
    if (tally.unmatched > 0 && (earliest == nullptr || tally.first.number < earliest->number)) {
      earliest = &tally.first;
    }
  }
  if (earliest != nullptr) missing = excerpt(earliest->start, kShownBytes);

  std::vector<std::string> parts;
  if (extra) parts.push_back("the line " + quote_line(*extra) + " is extra");
  if (missing) parts.push_back("the line " + quote_line(*missing) + " is missing");
  finding.what = join(parts, ", and ");
  return finding;
}

}  // namespace

std::optional<Finding> compare_unordered(Cursor& output, const Rereadable& answer,
                                         std::uint64_t answer_start, const Comparison& rules) {
  Rereadable kept;
  while (!output.at_end()) {
    const std::string_view chunk = output.ahead();
    kept.append(chunk);
    output.advance(chunk.size());
  }
  const UnorderedSide actual{kept, 0, rules.ignore_case};
  const UnorderedSide expected{answer, answer_start, rules.ignore_case};
  const Fingerprint wanted = expected.fingerprints(1).front();
  if (actual.fingerprints(1).front() == wanted) return std::nullopt;
  const bool is_small = wanted.lines <= kMostRemembered;
  return name_lines(actual, expected,
                    is_small ? std::vector{true} : suspect_buckets(actual, expected));
}

}  // namespace gauntlet::judge
