#include "repair/variants.hpp"

#include <algorithm>
#include <set>

#include "judge/shared_cases.hpp"

namespace gauntlet::repair {
namespace {

std::vector<std::string> schema_flags(const Setting& setting) {
  // Joining strings in the usual way is slow each time that a class is loaded.
  if (setting.language.family == source::Family::java) return {"-XDstringConcat=inline"};
  // Any option would cost C++ its precompiled headers, unless the teacher's have done so already.
  if (setting.language.family == source::Family::cpp && setting.options.rules.empty()) return {};
  return {"-O0", "-w"};
}

}  // namespace

bool can_serve(const source::Language& language, const Example& example) {
  const bool has_server = source::is_c_or_cpp(language.family)
                              ? example.test.run.arguments.empty()
                              : language.runtime != source::Runtime::none;
  return has_server && example.is_small && judge::fits_batch(example.test);
}

std::optional<BuiltSchema> build_schema(const Setting& setting, const EditedFile& file) {
  constexpr int kMostBuilds = 5;
  const SchemaMaker maker(file.tree);
  compile::BuildOptions options = setting.options;
  options.extra_flags = schema_flags(setting);
  options.limits.source_kib = 0;
  source::Sources sources = file.revision.sources();
  std::vector<const source::Edit*> kept = file.edits;
  for (int attempt = 0; attempt < kMostBuilds && setting.seconds_left() > 0; ++attempt) {
    Schema schema = maker.make(kept);
    sources.files[file.file] = std::move(schema.text);
    compile::Build build = setting.resources.builder.build(sources, options);
    if (build.program) {
      BuiltSchema built{std::move(*build.program), std::vector<int>(file.edits.size())};
      for (std::size_t i = 0, k = 0; k < kept.size(); ++i) {
        if (file.edits[i] == kept[k]) built.numbers[i] = schema.numbers[k++];
      }
      return built;
    }
    if (kept.empty()) break;
    std::set<int> blamed;
    for (const compile::Message& message : build.messages) {
      if (message.severity == compile::Severity::warning || message.place.file.starts_with('/')) {
        continue;
      }
      if (message.place.line < schema.owners.size()) {
        blamed.insert(schema.owners[message.place.line]);
      }
    }
    blamed.erase(0);
    // An error that shows elsewhere comes from an edit that changes more than one value.
    std::vector<const source::Edit*> rest;
    for (std::size_t k = 0; k < kept.size(); ++k) {
      const bool is_safe = kept[k]->kind <= EditKind::constant || kept[k]->kind == EditKind::text;
      if (blamed.empty() ? is_safe : !blamed.contains(schema.numbers[k])) rest.push_back(kept[k]);
    }
    if (rest.size() == kept.size()) break;
    kept = std::move(rest);
  }
  return std::nullopt;
}

std::unique_ptr<Variants> make_variants(const Setting& setting, Way way, const EditedFile& file) {
  return way == Way::served ? served_variants(setting, file)
                            : judged_variants(setting, file, way == Way::switched);
}

}  // namespace gauntlet::repair
