#include "similarity/features.hpp"

#include <algorithm>
#include <unordered_map>

namespace gauntlet::similarity {
namespace {

constexpr std::size_t kShortRun = 3;
constexpr std::size_t kWordedRun = 4;
constexpr std::size_t kContext = 2;
constexpr std::size_t kMostFeatures = 12000;

using Symbols = std::span<const Symbol>;

bool has_wording(const Symbol& symbol) { return symbol.wording != symbol.shape; }

// The shapes on both sides of a symbol, within its statement.
Hash context_of(Symbols symbols, std::size_t at) {
  Hash hash = hash_of("context");
  for (std::size_t i = 1; i <= std::min(kContext, at); ++i) {
    if (symbols[at - i].shape == kEndOfStatement) break;
    hash = extend(hash, symbols[at - i].shape);
  }
  hash = extend(hash, 0);
  for (std::size_t i = at + 1; i <= at + kContext && symbols[i].shape != kEndOfStatement; ++i) {
    hash = extend(hash, symbols[i].shape);
  }
  return hash;
}

void add_features(Symbols symbols, Features& features) {
  std::unordered_map<Hash, Hash> last_use;
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    const auto run = [&](std::size_t length) {
      return symbols.subspan(at, std::min(length, symbols.size() - at));
    };
    features.push_back(feature_of_run(run(kShortRun)));
    features.push_back(feature_of_run(run(kLongRun)));
    if (has_wording(symbols[at])) features.push_back(symbols[at].wording);
    if (std::ranges::any_of(run(kWordedRun), has_wording)) {
      Hash hash = hash_of("wording");
      for (const Symbol& symbol : run(kWordedRun)) hash = extend(hash, symbol.wording);
      features.push_back(hash);
    }
    if (symbols[at].variable == 0) continue;
    const Hash context = context_of(symbols, at);
    Hash& last = last_use[symbols[at].variable];
    if (last != 0) features.push_back(extend(last, context));
    last = context;
  }
}

}  // namespace

Hash feature_of_run(std::span<const Symbol> run) {
  Hash hash = hash_of("shapes");
  for (const Symbol& symbol : run) hash = extend(hash, symbol.shape);
  return hash;
}

Features features_of(const PlainCode& code) {
  Features features;
  for (const Routine& routine : code) add_features(routine.symbols, features);
  std::ranges::sort(features);
  for (std::size_t first = 0, i = 1; i < features.size(); ++i) {
    if (features[i] != features[first]) {
      first = i;
    } else {
      features[i] = extend(features[i], static_cast<Hash>(i - first));
    }
  }
  std::ranges::sort(features);
  features.erase(std::unique(features.begin(), features.end()), features.end());
  return features;
}

Features sample_of(const Features& features) {
  const auto kept = std::span(features).first(std::min(features.size(), kMostFeatures));
  return {kept.begin(), kept.end()};
}

}  // namespace gauntlet::similarity
