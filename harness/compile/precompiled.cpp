#include "compile/precompiled.hpp"

#include "source/code.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// The precompiled header is used only if nothing comes before it and the options are the same,
// because only then does it mean the same as the real one.
bool can_use_precompiled(const Compilation& job) {
  if (job.language.precompile.empty() || job.by_make || !job.flags.empty() ||
      job.units.size() != 1 || contains(job.toolchain.version, "clang")) {
    return false;
  }
  return source::Code(job.sources.files.at(job.units.front()), source::Syntax::c)
      .reads(0, {"#", "include", "<bits/stdc++.h>"});
}

}  // namespace

fs::path PrecompiledHeaders::folder_for(const Compilation& job) {
  constexpr std::size_t kRequestsBeforeMaking = 2;
  if (!can_use_precompiled(job)) return {};
  Key header;
  header.add("precompiled").add(job.toolchain.identity).add_all(job.language.precompile);
  const std::string key = header.add(store_.edition()).hex();
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = folders_.find(key); known != folders_.end()) return known->second;
    const std::string tally = store_.read(key).value_or("");
    if (tally.size() < kRequestsBeforeMaking) {
      store_.write(key, tally + "|");
      return {};
    }
    folders_[key];
  }
  fs::path folder = make(job);
  const std::scoped_lock lock(mutex_);
  return folders_[key] = std::move(folder);
}

fs::path PrecompiledHeaders::make(const Compilation& job) {
  source::Language language = job.language;
  language.compile = language.precompile;
  language.keep_sources = true;
  // The compiler falls back on this file whenever it cannot use the precompiled one beside it.
  const source::Sources sources{.files = {{"bits/stdc++.h", "#include_next <bits/stdc++.h>\n"},
                                          {"all.h", "#include <bits/stdc++.h>\n"},
                                          {".out/bits/.keep", ""}}};
  const Build built =
      compile(store_, sandbox_,
              {language, job.toolchain, sources, {"all.h"}, {}, {.compile_seconds = 120}});
  return built.program ? built.program->folder : fs::path();
}

}  // namespace gauntlet::compile
