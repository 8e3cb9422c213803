#include "repair/revision.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::repair {

Revision::Revision(source::Sources sources) {
  Original original{std::move(sources)};
  for (const auto& [name, text] : original.sources.files) original.lines[name] = split(text, '\n');
  original_ = std::make_shared<const Original>(std::move(original));
}

std::vector<std::string> Revision::lines(const std::string& file) const {
  std::vector<std::string> all = original_->lines.at(file);
  for (const LineEdit& edit : edits_) {
    if (edit.place.file == file) all[static_cast<std::size_t>(edit.place.line - 1)] = edit.after;
  }
  return all;
}

std::string Revision::text(const std::string& file) const { return join(lines(file), "\n"); }

source::Sources Revision::sources() const {
  source::Sources all = original_->sources;
  for (const LineEdit& edit : edits_) all.files[edit.place.file] = text(edit.place.file);
  return all;
}

void Revision::set_line(const SourceLine& place, const std::string& text, EditKind kind,
                        EditOrigin origin) {
  const std::string& before =
      original_->lines.at(place.file)[static_cast<std::size_t>(place.line - 1)];
  const auto known = std::ranges::find(edits_, place, &LineEdit::place);
  if (known == edits_.end()) {
    edits_.push_back({place, before, text, kind, origin});
  } else {
    known->after = text;
    if (origin != EditOrigin::own) known->origin = origin;
  }
  std::erase_if(edits_, [](const LineEdit& edit) { return edit.before == edit.after; });
}

// An edit may move a line, or copy a value, that an earlier one brought in.
EditOrigin Revision::origin_of(const std::string& file, const source::Edit& edit) const {
  for (const source::Splice& splice : edit.splices) {
    std::string_view value = trim(std::string_view(splice.text).substr(splice.text.rfind('=') + 1));
    if (value.ends_with(';')) value.remove_suffix(1);
    for (const LineEdit& earlier : edits_) {
      const bool copies =
          contains(earlier.after, value) && !contains(original_->sources.files.at(file), value);
      if (copies && earlier.origin != EditOrigin::own) return earlier.origin;
    }
  }
  return edit.origin;
}

Revision Revision::with(const std::string& file, const source::Edit& edit) const {
  const std::vector<std::string> old_lines = lines(file);
  std::vector<std::size_t> starts = {0};
  for (const std::string& line : old_lines) starts.push_back(starts.back() + line.size() + 1);
  const auto line_at = [&](std::size_t offset) {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin() - 1);
  };
  std::vector<std::string> all = old_lines;
  // From the last splice back, so that the offsets of the others still hold.
  for (std::size_t left = edit.splices.size(); left-- > 0;) {
    const source::Splice& splice = edit.splices[left];
    const std::size_t first = line_at(splice.offset);
    const std::size_t last = line_at(splice.end());
    std::string joined = all[first].substr(0, splice.offset - starts[first]) + splice.text +
                         all[last].substr(splice.end() - starts[last]);
    for (std::size_t line = first; line < last; ++line) {
      const std::size_t end = std::min(joined.find('\n'), joined.size());
      all[line] = joined.substr(0, end);
      joined.erase(0, end + 1);
    }
    all[last] = std::move(joined);
  }
  Revision next = *this;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i] == old_lines[i]) continue;
    next.set_line({file, static_cast<std::int64_t>(i + 1)}, all[i], edit.kind,
                  origin_of(file, edit));
  }
  return next;
}

Revision Revision::without(const std::vector<SourceLine>& places) const {
  Revision next = *this;
  std::erase_if(next.edits_, [&](const LineEdit& edit) { return has(places, edit.place); });
  return next;
}

Revision Revision::with_lines_of(const source::Sources& changed, EditKind kind) const {
  Revision next = *this;
  for (const auto& [file, text] : changed.files) {
    const std::vector<std::string> old_lines = lines(file);
    const std::vector<std::string> all = split(text, '\n');
    for (std::size_t i = 0; i < old_lines.size(); ++i) {
      // Whatever was added at the end goes with the last line.
      const auto from = all.begin() + static_cast<std::ptrdiff_t>(std::min(i, all.size()));
      const bool takes_rest = i + 1 == old_lines.size() || from == all.end();
      const std::string line = join({from, takes_rest ? all.end() : from + 1}, "\n");
      if (line != old_lines[i]) {
        next.set_line({file, static_cast<std::int64_t>(i + 1)}, line, kind, EditOrigin::own);
      }
    }
  }
  return next;
}

std::vector<LineEdit> as_told(std::vector<LineEdit> edits) {
  for (LineEdit& edit : edits) {
    edit.before = replace_all(edit.before, "\r", "");
    // A statement that is dropped or moved leaves its indentation behind.
    std::vector<std::string> lines = split(replace_all(edit.after, "\r", ""), '\n');
    std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
    edit.after = join(lines, "\n");
  }
  std::ranges::stable_sort(
      edits, {}, [](const LineEdit& edit) { return std::pair(edit.place.file, edit.place.line); });
  return edits;
}

}  // namespace gauntlet::repair
